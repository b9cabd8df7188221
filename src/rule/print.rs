//! Printing, such that what is printed parses back to the same tree.

use std::fmt::{self, Display, Formatter, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use super::error::is_unprintable;
use super::parser::UNITS;
use super::{Action, Caller, Clauses, Glob, Literal, Moment, Parameters, Rule, Target};
use crate::signature::Primitive;

impl Display for Rule {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "{} = {}{}", self.target, self.action, self.clauses)
    }
}

impl Rule {
    /// For a rule whose action is given apart from its text.
    pub fn without_action(&self) -> String {
        format!("{}{}", self.target, self.clauses)
    }
}

/// Each comes after a space.
impl Display for Clauses {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        fn clause(formatter: &mut Formatter, keyword: &str, argument: Option<impl Display>) -> fmt::Result {
            argument.map_or(Ok(()), |argument| write!(formatter, " {keyword} {argument}"))
        }
        match &self.moment {
            Moment::Entry => Ok(()),
            Moment::Return => formatter.write_str(" on return"),
            Moment::Throw(None) => formatter.write_str(" on throw"),
            Moment::Throw(class) => clause(formatter, "on throw", class.as_ref()),
            Moment::Line(line) => clause(formatter, "at line", Some(line)),
        }?;
        clause(formatter, "in", self.caller.as_ref())?;
        self.statements.iter().try_for_each(|statement| clause(formatter, "do", Some(statement)))?;
        clause(formatter, "when", self.when.as_ref())?;
        clause(formatter, "thread", self.thread.as_ref())?;
        clause(formatter, "from", self.from.as_ref())?;
        clause(formatter, "after", self.after)?;
        clause(formatter, "every", self.every)?;
        clause(formatter, "times", self.times)?;
        clause(formatter, "chance", self.chance.map(|value| Literal::Decimal { value, suffix: None }))?;
        clause(formatter, "delay", self.delay.as_ref().map(delay_text))?;
        clause(formatter, "timeout", self.timeout.map(duration_text))?;
        clause(formatter, "for", self.lifetime.map(duration_text))?;
        formatter.write_str(if self.exact { " exact" } else { "" })?;
        formatter.write_str(if self.outermost { " outermost" } else { "" })
    }
}

fn delay_text(delay: &RangeInclusive<Duration>) -> String {
    let [least, most] = [*delay.start(), *delay.end()].map(duration_text);
    if least == most { least } else { format!("{least}..{most}") }
}

impl Display for Caller {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Class(class) => formatter.write_str(class),
            Self::Target(Target { class, method, parameters: Parameters::Any })
                if class.ends_with("**") && method == "*" =>
            {
                formatter.write_str(class)
            }
            Self::Target(target) => target.fmt(formatter),
        }
    }
}

fn duration_text(duration: Duration) -> String {
    let nanos = duration.as_nanos();
    match UNITS.into_iter().find(|&(_, unit)| nanos.is_multiple_of(unit.into())) {
        Some((name, unit)) => format!("{}{name}", nanos / u128::from(unit)),
        None => format!("{}.{:06}ms", nanos / 1_000_000, nanos % 1_000_000),
    }
}

impl Display for Target {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.class, Self::written_method(&self.method))?;
        match &self.parameters {
            Parameters::Any => Ok(()),
            Parameters::Listed(types) => write!(formatter, "({})", Commas(types)),
            Parameters::Descriptor(descriptor) => descriptor.fmt(formatter),
        }
    }
}

impl Display for Action {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Void => formatter.write_str("void"),
            Self::Return(value) => value.fmt(formatter),
            Self::Throw(exception) => write!(formatter, "throw {exception}"),
            Self::Proceed => formatter.write_str("proceed"),
            Self::Continue => formatter.write_str("continue"),
        }
    }
}

impl Display for Literal {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Null => formatter.write_str("null"),
            Self::Boolean(value) => value.fmt(formatter),
            Self::Integer { value, long } => write!(formatter, "{value}{}", if long { "L" } else { "" }),
            Self::Decimal { value: f64::INFINITY, .. } => formatter.write_str("Infinity"),
            Self::Decimal { value: f64::NEG_INFINITY, .. } => formatter.write_str("-Infinity"),
            // `Debug` keeps the `.0`, and uses an exponent where `Display` would write hundreds of digits.
            Self::Decimal { value, suffix: None } => write!(formatter, "{value:?}"),
            Self::Decimal { value, suffix: Some(Primitive::Float) } => write!(formatter, "{:?}f", value as f32),
            Self::Decimal { value, suffix: Some(_) } => write!(formatter, "{value:?}d"),
            Self::Char(unit) => write_quoted(formatter, '\'', &[unit]),
            Self::Text(ref units) => write_quoted(formatter, '"', units),
        }
    }
}

impl Display for Glob {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        write_quoted(formatter, '"', &self.0)
    }
}

fn write_quoted(formatter: &mut Formatter, quote: char, units: &[u16]) -> fmt::Result {
    formatter.write_char(quote)?;
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => formatter.write_str("\\n"),
            Ok('\r') => formatter.write_str("\\r"),
            Ok('\t') => formatter.write_str("\\t"),
            Ok(special) if special == quote || special == '\\' => write!(formatter, "\\{special}"),
            Ok(hidden) if is_unprintable(hidden) => write!(formatter, "\\u{:04x}", u32::from(hidden)),
            Ok(plain) => formatter.write_char(plain),
            Err(lone) => write!(formatter, "\\u{:04x}", lone.unpaired_surrogate()),
        }?;
    }
    formatter.write_char(quote)
}

struct Commas<'a, T>(&'a [T]);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let mut items = self.0.iter().enumerate();
        items.try_for_each(|(index, item)| write!(formatter, "{}{item}", if index > 0 { ", " } else { "" }))
    }
}
