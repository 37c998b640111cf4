use pack_runtime::{Align, Font};

pub const STRINGS: &str = "[[rule]]\nmatch = '**/*.{po,csv}'\nkind = 'strings'\n";
pub const FONT: &str = "[[rule]]\nmatch = 'ui.ttf'\nkind = 'font'\nsize = 10\n";

pub fn po(language: &str, entries: &str) -> String {
    let rule = match language {
        "ru" => {
            "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
        }
        _ => "nplurals=2; plural=(n != 1);",
    };
    format!("msgid \"\"\nmsgstr \"Language: {language}\\n\"\n\"Plural-Forms: {rule}\\n\"\n\n{entries}")
}

pub fn entry(id: &str, text: &str) -> String {
    format!("msgid \"{id}\"\nmsgstr \"{text}\"\n\n")
}

/// The top left of each quad.
pub fn corners(font: Font, text: &str, width: f32, align: Align) -> Vec<[f32; 2]> {
    font.layout(text, width, align).map(|quad| [quad.target.x, quad.target.y]).collect()
}

/// A TrueType font of 100 units to the em, with an ascent of 80 and a descent of 20. Each letter advances 60, and is a block
/// from 0 to `ink` that is 70 high, but for the space. `AV` is kerned by -20.
pub fn ttf(letters: &str, ink: i32) -> Vec<u8> {
    let mut letters = Vec::from_iter(letters.chars().map(|letter| letter as i32));
    letters.sort_unstable();
    let words =
        |values: &[i32]| Vec::from_iter(values.iter().flat_map(|&value| (value as u16).to_be_bytes()));
    let (count, glyph_of) = (letters.len() as i32 + 1, |letter| {
        letters.iter().position(|&it| it == letter as i32).map_or(0, |at| at as i32 + 1)
    });
    let block = words(&[1, 0, 0, ink, 70, 3, 0, 0x0101, 0x0101, 0, 0, ink, 0, 0, 70, 0, -70]);
    let (mut outlines, mut ends) = (Vec::new(), vec![0, 0]);
    for &letter in &letters {
        outlines.extend(block.iter().filter(|_| letter != ' ' as i32));
        ends.push(outlines.len() as i32 / 2);
    }
    let groups = letters.iter().zip(1..).flat_map(|(&letter, glyph)| [0, letter, 0, letter, 0, glyph]);
    let map = [0, 1, 3, 10, 0, 12, 12, 0, 0, 4 + 12 * count, 0, 0, 0, count - 1].into_iter().chain(groups);
    let tables = [
        (b"cmap", words(&Vec::from_iter(map))),
        (b"glyf", outlines),
        (
            b"head",
            words(&[
                1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ink, 70, 0, 8, 2, 0,
                0,
            ]),
        ),
        (b"hhea", words(&[1, 0, 80, -20, 0, 60, 0, 0, ink, 1, 0, 0, 0, 0, 0, 0, 0, count])),
        (b"hmtx", words(&[60, 0].repeat(count as usize))),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, glyph_of('A'), glyph_of('V'), -20])),
        (b"loca", words(&ends)),
        (b"maxp", words(&[1, 0, count, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])),
    ];
    let (mut file, mut bodies) = (words(&[1, 0, 8, 128, 3, 0]), Vec::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + bodies.len();
        file.extend(
            [**tag, [0; 4], (offset as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()].concat(),
        );
        bodies.extend(table);
        bodies.resize(bodies.len().next_multiple_of(4), 0);
    }
    [file, bodies].concat()
}

pub fn latin(more: &str) -> Vec<u8> {
    ttf(&(String::from_iter(' '..='~') + more), 50)
}
