//! Types inside an expression, and telling a cast from a name in parentheses. These only look ahead, and make no error.

use super::cursor::{Cursor, MAX_NAME_PARTS, is_name_part, is_name_start};
use crate::signature::{GenericType, JavaType, Primitive};

/// Of type arguments, and of an array's dimensions.
const MAX_TYPE_DEPTH: usize = 16;

/// Whether the text, after a name in parentheses, might go on with that value and not be the operand of a cast.
pub fn could_follow_value(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.sees_operator()
        || cursor.sees("[")
        || cursor.peek_clause_keyword().is_some()
        || cursor.peek_word().is_some_and(is_foreign_operator)
}

fn is_foreign_operator(word: &str) -> bool {
    ["and", "or"].iter().any(|foreign| foreign.eq_ignore_ascii_case(word))
}

impl Cursor<'_> {
    pub(super) fn eat_cast(&mut self) -> Option<GenericType> {
        let mut ahead = *self;
        let class = ahead.eat("(").then(|| ahead.written_type())?.filter(|_| ahead.eat(")"))?;
        let is_cast = match &class {
            GenericType::Parameterized(name, arguments) if arguments.is_empty() => ahead.sees_operand_of_cast(name),
            _ => true,
        };
        is_cast.then(|| {
            *self = ahead;
            class
        })
    }

    fn sees_operand_of_cast(mut self, class: &str) -> bool {
        let Some(next) = self.peek() else { return false };
        if !could_follow_value(self.rest()) {
            return is_name_part(next) || "\"'(!~{".contains(next) || self.sees_digits();
        }
        // A parameter may be called `in`, as in `(Reader) in`, whereas `(open) times 1` ends with a clause.
        let simple = class.rsplit('.').next().unwrap_or(class);
        let is_class = simple.starts_with(char::is_uppercase) && simple.contains(char::is_lowercase);
        let Some(keyword) = self.peek_clause_keyword().filter(|_| is_class) else { return false };
        let is_operand = self.peek_lone_word().is_none() || self.word_ends_value();
        self.word();
        match keyword {
            "exact" | "outermost" => false,
            "when" | "do" => matches!(self.peek(), None | Some(';' | ',' | ')' | ']' | '}' | ':')),
            "from" | "in" if self.sees("*") || self.peek_word() == Some("at") && !self.sees_line() => false,
            _ => is_operand,
        }
    }

    /// Whether the `at` that comes next is the clause, and not the start of a stack line.
    fn sees_line(mut self) -> bool {
        self.word();
        self.eat_lone_keyword("line")
    }

    /// The cursor stays where it is if no type comes next.
    pub(super) fn written_type(&mut self) -> Option<GenericType> {
        let mut ahead = *self;
        ahead.type_at(0).inspect(|_| *self = ahead)
    }

    fn type_at(&mut self, depth: usize) -> Option<GenericType> {
        let start = self.token_start();
        self.word().filter(|_| depth < MAX_TYPE_DEPTH)?;
        for _ in 1..MAX_NAME_PARTS {
            if self.rest().strip_prefix('.').is_some_and(|rest| rest.starts_with(is_name_start)) {
                self.advance(1);
                self.word();
            } else {
                break;
            }
        }
        let name = self.taken_since(start);
        let element = match Primitive::from_keyword(name) {
            Some(primitive) => GenericType::Erased(JavaType::Primitive(primitive)),
            None => GenericType::Parameterized(name.to_owned(), self.type_arguments(depth + 1)?),
        };
        let dimensions = Some(self.empty_brackets()).filter(|&dimensions| dimensions <= MAX_TYPE_DEPTH)?;
        Some((0..dimensions).fold(element, |inner, _| GenericType::Array(inner.into())))
    }

    fn type_arguments(&mut self, depth: usize) -> Option<Vec<GenericType>> {
        let mut arguments = Vec::new();
        while self.eat(if arguments.is_empty() { "<" } else { "," }) {
            arguments.push(if !self.eat("?") || self.eat_keyword("extends") {
                self.type_at(depth)?
            } else if self.eat_keyword("super") {
                GenericType::Super(self.type_at(depth)?.into())
            } else {
                GenericType::Parameterized(crate::signature::OBJECT.to_owned(), Vec::new())
            });
        }
        (arguments.is_empty() || self.eat(">")).then_some(arguments)
    }

    /// Takes each `[]` that comes next, and counts them.
    pub(super) fn empty_brackets(&mut self) -> usize {
        let (mut ahead, mut count) = (*self, 0);
        while ahead.eat("[") && ahead.eat("]") {
            (*self, count) = (ahead, count + 1);
        }
        count
    }
}
