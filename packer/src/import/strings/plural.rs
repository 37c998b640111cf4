//! gettext's plural rules, which are expressions in C, compiled to steps.

use pack_runtime::format::strings::{MAX_PLURAL_DEPTH, MAX_PLURAL_STEPS, PluralStep, plural_form};

use crate::limits::MAX_PLURAL_FORMS;

/// Each with its step, from the loosest to the tightest.
const OPERATORS: [&[(&str, u8)]; 6] = [
    &[("||", b'|')],
    &[("&&", b'&')],
    &[("==", b'='), ("!=", b'~')],
    &[("<=", b'['), (">=", b']'), ("<", b'<'), (">", b'>')],
    &[("+", b'+'), ("-", b'-')],
    &[("*", b'*'), ("/", b'/'), ("%", b'%')],
];

/// As gettext's own check does.
const TRIED_COUNTS: u64 = 1000;
const FEW: usize = 5;

#[derive(Clone)]
pub struct PluralRule {
    pub text: String,
    pub steps: Vec<PluralStep>,
    /// For each form, how many of the tried counts choose it.
    uses: Vec<usize>,
}

struct Parser<'a> {
    rest: &'a str,
    steps: Vec<PluralStep>,
    depth: usize,
}

impl Default for PluralRule {
    fn default() -> Self {
        Self::parse("nplurals=2; plural=n != 1;").expect("this is gettext's default")
    }
}

impl PluralRule {
    /// Takes `nplurals=…; plural=…;`. An error completes "the plural rule …".
    pub fn parse(written: &str) -> Result<Self, String> {
        let value = |name| {
            let mut pairs = written.split(';').filter_map(|part| part.split_once('='));
            pairs
                .find(|(key, _)| key.trim() == name)
                .map(|(_, value)| value.trim())
                .ok_or(format!("has no `{name}=`"))
        };
        let count = value("nplurals")?.parse().ok().filter(|count| (1..=MAX_PLURAL_FORMS).contains(count));
        let count = count.ok_or(format!("needs an `nplurals` from 1 to {MAX_PLURAL_FORMS}"))?;
        let text = value("plural")?;
        let mut parser = Parser { rest: text, steps: Vec::new(), depth: 0 };
        parser.choice()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.stuck());
        }
        let mut uses = vec![0; count as usize];
        for tried in 0..=TRIED_COUNTS {
            let form = plural_form(&parser.steps, tried).ok_or_else(too_large)?;
            let slot = usize::try_from(form).ok().and_then(|form| uses.get_mut(form));
            *slot.ok_or_else(|| format!("gives form {form} for {tried}, though `nplurals` is {count}"))? += 1;
        }
        Ok(Self { text: text.to_owned(), steps: parser.steps, uses })
    }

    pub fn form_count(&self) -> usize {
        self.uses.len()
    }

    pub fn is_for_few_counts(&self, form: usize) -> bool {
        self.uses.get(form).is_some_and(|&uses| uses <= FEW)
    }
}

fn too_large() -> String {
    format!("is over the limit of {MAX_PLURAL_STEPS} parts, or of {MAX_PLURAL_DEPTH} levels")
}

impl Parser<'_> {
    fn choice(&mut self) -> Result<(), String> {
        self.nested(|parser| {
            parser.binary(0)?;
            if parser.take("?") {
                parser.choice()?;
                parser.expect(":")?;
                parser.choice()?;
                parser.push(b'?', 0)?;
            }
            Ok(())
        })
    }

    fn binary(&mut self, level: usize) -> Result<(), String> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        self.binary(level + 1)?;
        while let Some(&(_, step)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            self.binary(level + 1)?;
            self.push(step, 0)?;
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<(), String> {
        if self.take("!") {
            self.nested(Self::operand)?;
            self.push(b'!', 0)
        } else if self.take("(") {
            self.choice()?;
            self.expect(")")
        } else if self.take("n") {
            self.push(b'n', 0)
        } else {
            let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
            self.push(b'#', digits.parse().map_err(|_| self.stuck())?)?;
            self.rest = rest;
            Ok(())
        }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<(), String>) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_PLURAL_DEPTH {
            return Err(too_large());
        }
        read(self).map(|()| self.depth -= 1)
    }

    fn push(&mut self, operation: u8, number: u32) -> Result<(), String> {
        self.steps.push(PluralStep { operation, number: number.into() });
        if self.steps.len() > MAX_PLURAL_STEPS { Err(too_large()) } else { Ok(()) }
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.take(sign) { Ok(()) } else { Err(self.stuck()) }
    }

    fn stuck(&self) -> String {
        match String::from_iter(self.rest.trim().chars().take(20)) {
            rest if rest.is_empty() => "ends too soon".to_owned(),
            rest => format!("can't be read from `{rest}` on"),
        }
    }
}
