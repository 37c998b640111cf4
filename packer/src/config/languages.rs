//! Tags of languages.

use pack_runtime::format::strings::StringsInfo;

/// As a pack has it: `pt_br.UTF-8` becomes `pt-BR`.
pub fn language_tag(written: &str) -> Option<String> {
    let mut parts = written.trim().split('.').next()?.split(['-', '_', '@']);
    let is_language =
        |it: &&str| (2..=3).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tag = parts.next().filter(is_language)?.to_ascii_lowercase();
    for part in parts {
        let mut part = Some(part.to_ascii_lowercase())
            .filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
        match part.len() {
            2 => part.make_ascii_uppercase(),
            4 => part[..1].make_ascii_uppercase(),
            _ => {}
        }
        tag = format!("{tag}-{part}");
    }
    Some(tag).filter(|tag| tag.len() <= StringsInfo::default().language.len())
}

/// Whether a tag's language is in ISO 639-1. Many words have the form of a tag, such as `ui` and `hud`.
pub fn is_well_known(tag: &str) -> bool {
    const CODES: &str = "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee \
        el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka \
        kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no \
        nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th \
        ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";
    CODES.split(' ').any(|code| tag.split('-').next() == Some(code))
}
