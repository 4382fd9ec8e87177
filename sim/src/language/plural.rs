//! A PO file's `Plural-Forms`: the C expression that picks a form for a number.

/// The longest real rule has under 400 characters. This also bounds how deep one nests.
const MOST_BYTES: usize = 1000;
const MOST_DEPTH: usize = crate::base::limits::NESTING;

type Operation = fn(u64, u64) -> u64;

/// Each with how tightly it binds. One that begins with another comes before it.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("||", 1, |left, right| (left != 0 || right != 0).into()),
    ("&&", 2, |left, right| (left != 0 && right != 0).into()),
    ("==", 3, |left, right| (left == right).into()),
    ("!=", 3, |left, right| (left != right).into()),
    ("<=", 4, |left, right| (left <= right).into()),
    (">=", 4, |left, right| (left >= right).into()),
    ("<", 4, |left, right| (left < right).into()),
    (">", 4, |left, right| (left > right).into()),
    ("+", 5, u64::wrapping_add),
    ("-", 5, u64::wrapping_sub),
    ("*", 6, u64::wrapping_mul),
    ("/", 6, |left, right| left.checked_div(right).unwrap_or(0)),
    ("%", 6, |left, right| left.checked_rem(right).unwrap_or(0)),
];

#[derive(Debug)]
pub(super) struct PluralRule {
    pub forms: usize,
    choice: Term,
}

#[derive(Debug)]
enum Term {
    Count,
    Number(u64),
    Not(Box<Term>),
    Binary(Operation, Box<[Term; 2]>),
    If(Box<[Term; 3]>),
}

impl Default for PluralRule {
    /// English's, as gettext has it.
    fn default() -> Self {
        Self::parse("nplurals=2; plural=n != 1").expect("this rule is sound")
    }
}

impl PluralRule {
    pub fn parse(rule: &str) -> Result<Self, String> {
        let part = |name: &str| {
            let mut parts = rule.split(';').filter_map(|part| part.split_once('='));
            let part = parts.find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
            part.map(|(_, value)| value.trim()).ok_or(format!("it has no `{name}=`"))
        };
        if rule.len() > MOST_BYTES {
            return Err(format!("it is over the limit of {MOST_BYTES} bytes"));
        }
        let forms = part("nplurals")?.parse().ok().filter(|forms| *forms > 0);
        let forms = forms.ok_or("`nplurals` must be a whole number above 0")?;
        let mut reader = Reader { rest: part("plural")?, depth: 0 };
        let choice = reader.choice()?;
        if reader.rest.is_empty() { Ok(Self { forms, choice }) } else { Err(reader.stuck()) }
    }

    /// The index of the form for a number. A fraction counts as 2, as it does in most languages.
    pub fn form(&self, count: f64) -> usize {
        self.choice.value(if count.fract() == 0.0 { count.abs() as u64 } else { 2 }) as usize
    }
}

impl Term {
    fn value(&self, count: u64) -> u64 {
        match self {
            Self::Count => count,
            Self::Number(number) => *number,
            Self::Not(term) => (term.value(count) == 0).into(),
            Self::Binary(operate, terms) => operate(terms[0].value(count), terms[1].value(count)),
            Self::If(terms) => terms[if terms[0].value(count) != 0 { 1 } else { 2 }].value(count),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn choice(&mut self) -> Result<Term, String> {
        let test = self.binary(0)?;
        if !self.take("?") {
            return Ok(test);
        }
        let then = self.nested(Self::choice)?;
        self.expect(":")?;
        Ok(Term::If([test, then, self.nested(Self::choice)?].into()))
    }

    /// Terms joined by operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Term, String> {
        let mut left = self.operand()?;
        while let Some(&(sign, binding, operation)) =
            OPERATORS.iter().find(|(sign, ..)| self.rest.starts_with(sign))
            && binding > floor
        {
            self.take(sign);
            left = Term::Binary(operation, [left, self.binary(binding)?].into());
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Term, String> {
        if self.take("n") {
            Ok(Term::Count)
        } else if self.take("!") {
            Ok(Term::Not(self.nested(Self::operand)?.into()))
        } else if self.take("(") {
            let inside = self.nested(Self::choice)?;
            self.expect(")").map(|()| inside)
        } else {
            let digits = self.rest.split(|it: char| !it.is_ascii_digit()).next().unwrap_or("");
            let number = digits.parse().map_err(|_| self.stuck())?;
            self.take(digits);
            Ok(Term::Number(number))
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Term, String>) -> Result<Term, String> {
        if self.depth == MOST_DEPTH {
            return Err(format!("it nests more than {MOST_DEPTH} deep"));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        self.take(token).then_some(()).ok_or_else(|| self.stuck())
    }

    fn stuck(&self) -> String {
        match self.rest {
            "" => "its expression ends too soon".into(),
            rest => format!("its expression cannot be read from `{rest}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forms<const N: usize>(rule: &str, counts: [u16; N]) -> [usize; N] {
        let rule = PluralRule::parse(rule).unwrap();
        counts.map(|count| rule.form(count.into()))
    }

    #[test]
    fn the_rules_of_real_languages_pick_their_forms() {
        let russian = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && \
                       (n%100<10 || n%100>=20) ? 1 : 2);";
        assert_eq!(forms(russian, [0, 1, 2, 5, 11, 12, 21, 22, 111]), [2, 0, 1, 2, 2, 2, 0, 1, 2]);
        let arabic = "nplurals=6; plural=n==0?0:n==1?1:n==2?2:n%100>=3&&n%100<=10?3:n%100>=11?4:5";
        assert_eq!(forms(arabic, [0, 1, 2, 3, 11, 100]), [0, 1, 2, 3, 4, 5]);
        assert_eq!(forms("nplurals = 2 ; plural = ( n > 1 )", [0, 1, 2]), [0, 0, 1]);
        assert_eq!(forms("nplurals=9; plural=8 - 2 * n - !n + n / 0", [0, 3]), [7, 2]);
    }

    #[test]
    fn a_broken_rule_is_refused() {
        let deep = format!("nplurals=2; plural={}n", "(".repeat(900));
        for rule in ["", "nplurals=0; plural=0", "nplurals=2; plural=n ? 1", "nplurals=2", &deep] {
            assert!(PluralRule::parse(rule).is_err(), "{rule}");
        }
    }
}
