//! Types as Java source writes them.

use super::Parsed;
use super::cursor::{Cursor, is_name_part};
use crate::rule::error::Cause;
use crate::signature::{JavaType, MAX_DIMENSIONS, Primitive};

impl Cursor<'_> {
    /// The JVM erases them, so they say nothing about which method or class is meant.
    pub(super) fn skip_type_arguments(&mut self) -> Parsed<()> {
        let mut open = usize::from(self.eat("<"));
        while open > 0 {
            if self.eat("<") {
                open += 1;
            } else if self.eat(">") {
                open -= 1;
            } else if self.take_while(|next| is_name_part(next) || ".,?&[]".contains(next)).is_empty() {
                return Err(self.expected("`>` after the type arguments"));
            }
        }
        Ok(())
    }

    pub(super) fn dimensions(&mut self) -> Parsed<usize> {
        let mut dimensions = 0;
        while self.eat("[") {
            self.expect("]", "`]` in an array type")?;
            dimensions += 1;
        }
        Ok(dimensions)
    }

    pub(super) fn java_type(&self, name: &str, dimensions: usize) -> Parsed<JavaType> {
        if dimensions > MAX_DIMENSIONS {
            return Err(self.error(Cause::TooManyDimensions(MAX_DIMENSIONS)));
        }
        let element = match Primitive::from_keyword(name) {
            Some(primitive) => JavaType::Primitive(primitive),
            None if name == "void" && dimensions == 0 => JavaType::Void,
            None => JavaType::class(name),
        };
        Ok((0..dimensions).fold(element, |inner, _| JavaType::array_of(inner)))
    }
}
