//! Prints an expression with only the parentheses that it needs, and finds a place in what it prints.

use std::fmt::{self, Display, Formatter};

use super::operator::Precedence;
use super::parser::could_follow_value;
use super::{Caret, Expression, Key, Literal, Place};
use crate::signature::GenericType;

#[derive(Default)]
struct Printer {
    text: String,
    wanted: Option<Place>,
    found: Option<usize>,
}

impl Display for Expression {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let mut printer = Printer::default();
        printer.whole(self);
        formatter.write_str(&printer.text)
    }
}

impl Expression {
    /// The caret is at the start if the place is not in this expression.
    pub fn caret(&self, place: Place) -> Caret {
        let mut printer = Printer { wanted: Some(place), ..Printer::default() };
        printer.whole(self);
        Caret::new(&printer.text, printer.found.unwrap_or(0))
    }

    fn precedence(&self) -> Precedence {
        match self {
            Self::Assign(..) | Self::Conditional(_) => Precedence::Conditional,
            Self::Any(_) => Precedence::Any,
            Self::All(_) => Precedence::All,
            Self::Compare(_, comparison, _) => comparison.precedence(),
            Self::Contains(..) | Self::Matches(..) | Self::InstanceOf(..) => Precedence::Relation,
            Self::Binary(_, operator, _) => operator.precedence(),
            Self::Not(_) | Self::Unary(..) | Self::Cast(..) => Precedence::Unary,
            number if number.is_number() => Precedence::Unary,
            _ => Precedence::Postfix,
        }
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Literal(Literal::Integer { .. } | Literal::Decimal { .. }))
    }

    /// Whether a dot after it would be read as part of it.
    fn is_name(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Default | Self::Literal(Literal::Null | Literal::Boolean(_)))
    }
}

impl Printer {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn mark(&mut self, place: Place) {
        if self.wanted == Some(place) {
            self.found = Some(self.text.len());
        }
    }

    fn name(&mut self, name: &str) {
        if let Some(Place::Name(address)) = self.wanted
            && let Some(offset) = address.checked_sub(name.as_ptr().addr()).filter(|&offset| offset < name.len())
            && name.is_char_boundary(offset)
        {
            self.found = Some(self.text.len() + offset);
        }
        self.push(name);
    }

    fn enclosed(&mut self, expression: &Expression, needs_parentheses: bool) {
        self.push(if needs_parentheses { "(" } else { "" });
        self.whole(expression);
        self.push(if needs_parentheses { ")" } else { "" });
    }

    fn operand(&mut self, expression: &Expression, least: Precedence) {
        self.enclosed(expression, expression.precedence() < least);
    }

    /// Puts parentheses round what has been printed from `start` on.
    fn enclose_since(&mut self, start: usize) {
        self.text.insert(start, '(');
        self.text.push(')');
        self.found = self.found.map(|found| found + usize::from(found >= start));
    }

    fn joined<T>(&mut self, items: &[T], separator: &str, print: impl Fn(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.push(if index > 0 { separator } else { "" });
            print(self, item);
        }
    }

    fn list(&mut self, [open, close]: [&str; 2], items: &[Expression]) {
        self.push(open);
        self.joined(items, ", ", Self::whole);
        self.push(close);
    }

    fn call(&mut self, name: &str, arguments: &[Expression]) {
        self.name(name);
        self.list(["(", ")"], arguments);
    }

    fn holder(&mut self, holder: &Expression) {
        self.enclosed(holder, holder.is_name() || holder.precedence() < Precedence::Postfix);
        self.push(".");
    }

    /// The left operand of `whole`, and its operator.
    fn infix(&mut self, whole: &Expression, left: &Expression, symbol: &str) {
        let precedence = whole.precedence();
        // A bare `!` would negate the comparison, and `<` after a class would start its type arguments.
        let is_misread = matches!(left, Expression::Not(_)) && !matches!(whole, Expression::Binary(..))
            || matches!(left, Expression::InstanceOf(..)) && symbol.starts_with('<');
        self.enclosed(left, is_misread || left.precedence() < precedence);
        self.push(" ");
        self.mark(Place::operator(whole));
        self.push(symbol);
        self.push(" ");
    }

    fn binary(&mut self, whole: &Expression, left: &Expression, symbol: &str, right: &Expression) {
        self.infix(whole, left, symbol);
        self.operand(right, whole.precedence().tighter());
    }

    fn whole(&mut self, expression: &Expression) {
        use Expression::*;
        self.mark(Place::start(expression));
        match expression {
            Literal(literal) => self.push(&literal.to_string()),
            Number(digits, _) => self.push(digits),
            Default => self.push("default"),
            Path(names) => self.joined(names, ".", |printer, name| printer.name(name)),
            Class(class) => self.push(&format!("{class}.class")),
            New { class, arguments } => {
                self.push("new ");
                self.call(class, arguments);
            }
            Call { class, method, arguments } => {
                if let Some(class) = class {
                    self.name(class);
                    self.push(".");
                }
                self.call(method, arguments);
            }
            List(elements) => self.list(["[", "]"], elements),
            Any(parts) => self.joined(parts, " || ", |printer, part| printer.operand(part, Precedence::All)),
            All(parts) => self.joined(parts, " && ", |printer, part| printer.operand(part, Precedence::Or)),
            Not(inner) => {
                self.push("!");
                self.operand(inner, Precedence::Unary);
            }
            Compare(left, comparison, right) => self.binary(expression, left, comparison.symbol(), right),
            Contains(whole, part) => self.binary(expression, whole, "contains", part),
            Binary(left, operator, right) => self.binary(expression, left, operator.symbol(), right),
            Matches(text, glob) => {
                self.infix(expression, text, "matches");
                self.push(&glob.to_string());
            }
            InstanceOf(value, class) => {
                self.infix(expression, value, "instanceof");
                self.written_type(class);
            }
            Member(holder, name) => {
                self.holder(holder);
                self.name(name);
            }
            Invoke(receiver, method, arguments) => {
                self.holder(receiver);
                self.call(method, arguments);
            }
            Index(array, index) => {
                self.operand(array, Precedence::Postfix);
                self.list(["[", "]"], std::slice::from_ref(index));
            }
            Unary(prefix, operand) => {
                self.push(prefix.symbol());
                self.push(if matches!(**operand, Unary(..)) { " " } else { "" });
                self.enclosed(operand, operand.is_number() || operand.precedence() < Precedence::Unary);
            }
            Cast(class, operand) => self.cast(class, operand),
            Conditional(parts) => {
                self.operand(&parts[0], Precedence::Any);
                self.list([" ? ", " : "], &parts[1..2]);
                self.whole(&parts[2]);
            }
            Entries(entries) => {
                self.push("{");
                self.joined(entries, ", ", Self::entry);
                self.push("}");
            }
            Assign(target, operator, value) => {
                self.operand(target, Precedence::Unary);
                self.push(" ");
                self.mark(Place::operator(expression));
                self.push(operator.map_or("", |operator| operator.symbol()));
                self.push("= ");
                self.whole(value);
            }
        }
    }

    fn cast(&mut self, class: &GenericType, operand: &Expression) {
        self.push("(");
        self.written_type(class);
        self.push(") ");
        let start = self.text.len();
        self.operand(operand, Precedence::Unary);
        let could_be_variable = matches!(class, GenericType::Parameterized(_, arguments) if arguments.is_empty());
        if could_be_variable && could_follow_value(&self.text[start..]) {
            self.enclose_since(start);
        }
    }

    fn entry(&mut self, (key, value): &(Key, Expression)) {
        match key {
            Key::Name(name) => self.name(name),
            Key::Value(key) => {
                let start = self.text.len();
                self.whole(key);
                if super::parser::is_word(&self.text[start..]) {
                    self.enclose_since(start);
                }
            }
        }
        self.push(": ");
        self.whole(value);
    }

    fn written_type(&mut self, written: &GenericType) {
        match written {
            GenericType::Array(element) => {
                self.written_type(element);
                self.push("[]");
            }
            GenericType::Super(bound) => {
                self.push("? super ");
                self.written_type(bound);
            }
            GenericType::Parameterized(class, arguments) => {
                self.name(class);
                if !arguments.is_empty() {
                    self.push("<");
                    self.joined(arguments, ", ", Self::written_type);
                    self.push(">");
                }
            }
            other => self.push(&other.erasure().to_string()),
        }
    }
}
