//! What operators work on: literals, names, calls, lists and braces, with any fields, calls and indices after them.

use super::cursor::{Cursor, MAX_NAME_PARTS, is_name_part, is_name_start};
use super::expression::Tree;
use super::{Parsed, parse_literal};
use crate::rule::error::Cause;
use crate::rule::{Expression, Key};

fn leaf(expression: Expression) -> Tree {
    Tree { expression, height: 0 }
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(is_name_start) && text.chars().all(is_name_part)
}

impl<'t> Cursor<'t> {
    pub(super) fn postfix(&mut self, wanted: &'static str) -> Parsed<Tree> {
        let mut tree = self.primary(wanted)?;
        loop {
            let Tree { expression, height } = tree;
            tree = if self.sees("[") {
                let index = self.enclosed("]", "`]` after the index")?;
                self.above(height.max(index.height), Expression::Index(expression.into(), index.expression.into()))?
            } else if !self.sees(".") {
                return Ok(Tree { expression, height });
            } else {
                let name = self.name_after_dot()?.to_owned();
                if self.sees("(") {
                    let (arguments, tallest) = self.arguments()?;
                    self.above(height.max(tallest), Expression::Invoke(expression.into(), name, arguments))?
                } else {
                    self.above(height, Expression::Member(expression.into(), name))?
                }
            };
        }
    }

    fn name_after_dot(&mut self) -> Parsed<&'t str> {
        self.advance(1);
        if self.rest().starts_with('<') {
            self.skip_type_arguments()?;
        }
        if !self.rest().starts_with(is_name_start) {
            return Err(self.expected_here("a name after `.`"));
        }
        Ok(self.take_while(is_name_part))
    }

    fn primary(&mut self, wanted: &'static str) -> Parsed<Tree> {
        if let Some(literal) = self.literal()? {
            Ok(leaf(Expression::Literal(literal)))
        } else if self.sees("(") {
            self.enclosed(")", "an operator or `)`")
        } else if self.sees("[") {
            let (elements, tallest) = self.separated("]", "`,` or `]` after an element", Self::item)?;
            self.above(tallest, Expression::List(elements))
        } else if self.sees("{") {
            let opening = *self;
            let entry = |cursor: &mut Self| cursor.entry(&opening);
            let (entries, tallest) = self.separated("}", "`,` or `}` after a value", entry)?;
            self.above(tallest, Expression::Entries(entries))
        } else if !self.is_in_condition && self.eat_lone_keyword("default") {
            Ok(leaf(Expression::Default))
        } else if self.eat_new() {
            self.construction()
        } else {
            self.named(wanted)
        }
    }

    /// `NEW` with no class after it is a constant, such as that of `Thread.State`.
    fn eat_new(&mut self) -> bool {
        let is_name = (self.is_in_condition || self.peek_word() != Some("new")) && self.word_ends_value();
        !is_name && self.eat_lone_keyword("new")
    }

    fn construction(&mut self) -> Parsed<Tree> {
        let class = self.dotted_name("a class after `new`")?.to_owned();
        self.skip_type_arguments()?;
        match self.peek() {
            Some('(') => {
                let (arguments, tallest) = self.arguments()?;
                self.above(tallest, Expression::New { class, arguments })
            }
            Some('[') => Err(self.error(Cause::ArrayCreation)),
            _ => Err(self.expected("`(` and the constructor's arguments")),
        }
    }

    fn named(&mut self, wanted: &'static str) -> Parsed<Tree> {
        let first = self.word().ok_or_else(|| self.expected(wanted))?;
        let mut names = vec![variable(first).unwrap_or_else(|| first.to_owned())];
        while self.sees(".") {
            if names.len() == MAX_NAME_PARTS {
                return Err(self.error(Cause::TooManyParts(MAX_NAME_PARTS)));
            }
            match self.name_after_dot()? {
                // In lower case only, since `RetentionPolicy.CLASS` is a constant.
                "class" => return self.java_type(&names.join("."), 0).map(Expression::Class).map(leaf),
                name => names.push(name.to_owned()),
            }
        }
        if self.sees("(") {
            let method = names.pop().filter(|_| !names.is_empty()).unwrap_or_else(|| first.to_owned());
            let class = (!names.is_empty()).then(|| names.join("."));
            let (arguments, tallest) = self.arguments()?;
            return self.above(tallest, Expression::Call { class, method, arguments });
        }
        let dimensions = self.empty_brackets();
        if dimensions > 0 {
            self.expect(".class", "`.class` after an array type")?;
            return self.java_type(&names.join("."), dimensions).map(Expression::Class).map(leaf);
        }
        Ok(leaf(Expression::Path(names)))
    }

    fn arguments(&mut self) -> Parsed<(Vec<Expression>, usize)> {
        self.separated(")", "`,` or `)` after an argument", Self::element)
    }

    fn element(&mut self) -> Parsed<(Expression, usize)> {
        self.conditional("a value").map(|tree| (tree.expression, tree.height))
    }

    /// An element of a list, or a value in braces.
    fn item(&mut self) -> Parsed<(Expression, usize)> {
        self.eat_exact_number().map_or_else(|| self.element(), |number| Ok((number, 0)))
    }

    fn eat_exact_number(&mut self) -> Option<Expression> {
        self.peek().filter(|&first| first.is_ascii_digit() || first == '-')?;
        let mut ahead = *self;
        let digits = ahead.take_while(|next| next.is_ascii_digit() || "+-.eE".contains(next));
        let is_whole = !digits.contains(['.', 'e', 'E']);
        if is_whole && digits.parse::<i64>().is_ok() || !matches!(ahead.peek(), Some(',' | ']' | '}')) {
            return None;
        }
        let literal = parse_literal(&format!("{digits}{}", if is_whole { ".0" } else { "" }))?;
        (literal.to_string() != digits).then(|| {
            *self = ahead;
            Expression::Number(digits.into(), literal)
        })
    }

    fn entry(&mut self, opening: &Self) -> Parsed<((Key, Expression), usize)> {
        let mut ahead = *self;
        let (key, key_height) = match ahead.word().filter(|_| ahead.sees(":")) {
            Some(name) => {
                *self = ahead;
                (Key::Name(name.to_owned()), 0)
            }
            None => self.conditional("a name or `}`").map(|key| (Key::Value(key.expression), key.height))?,
        };
        if self.sees(",") || self.sees("}") {
            return Err(opening.error(Cause::ArrayCreation));
        }
        self.expect(":", "`:` and a value after the name")?;
        let (value, height) = self.item()?;
        Ok(((key, value), height.max(key_height)))
    }

    /// From the opening bracket, which the cursor is at, to `close`.
    fn enclosed(&mut self, close: &str, wanted: &'static str) -> Parsed<Tree> {
        self.nested(|cursor| {
            cursor.advance(1);
            let inner = cursor.conditional("a value")?;
            cursor.expect(close, wanted).map(|()| inner)
        })
    }

    /// As [`Self::enclosed`], for items with commas. Also gives the height of the tallest.
    fn separated<T>(
        &mut self,
        close: &str,
        wanted: &'static str,
        item: impl Fn(&mut Self) -> Parsed<(T, usize)>,
    ) -> Parsed<(Vec<T>, usize)> {
        self.nested(|cursor| {
            cursor.advance(1);
            let (mut items, mut tallest) = (Vec::new(), 0);
            while !cursor.eat(close) {
                let (next, height) = item(cursor)?;
                items.push(next);
                tallest = height.max(tallest);
                if !cursor.sees(close) {
                    cursor.expect(",", wanted)?;
                }
            }
            Ok((items, tallest))
        })
    }
}

/// `this` or `argN`, in lower case.
fn variable(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let keyword = if stem == name { "this" } else { "arg" };
    stem.eq_ignore_ascii_case(keyword).then(|| name.to_ascii_lowercase())
}
