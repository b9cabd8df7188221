//! Field and method descriptors (JVMS 4.3).

use std::fmt;
use std::str::FromStr;

use super::{JavaType, Primitive};

/// The JVM's own limit on an array type.
pub const MAX_DIMENSIONS: usize = 255;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a valid descriptor")]
pub struct SignatureError(pub String);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MethodDescriptor {
    pub parameters: Vec<JavaType>,
    pub returns: JavaType,
}

impl JavaType {
    /// Takes one field descriptor off the front of `text`.
    pub fn take(text: &mut &str) -> Option<Self> {
        let element = text.trim_start_matches('[');
        let dimensions = text.len() - element.len();
        if dimensions > MAX_DIMENSIONS {
            return None;
        }
        let (element, rest) = match element.strip_prefix('L') {
            Some(class) => {
                let (name, rest) = class.split_once(';').filter(|(name, _)| !name.is_empty())?;
                (Self::Class(name.replace('/', ".")), rest)
            }
            None => (Self::Primitive(Primitive::from_letter(element.chars().next()?)?), &element[1..]),
        };
        *text = rest;
        Some((0..dimensions).fold(element, |inner, _| Self::array_of(inner)))
    }
}

/// Parses a field descriptor, or `V`.
impl FromStr for JavaType {
    type Err = SignatureError;

    fn from_str(descriptor: &str) -> Result<Self, SignatureError> {
        if descriptor == "V" {
            return Ok(Self::Void);
        }
        let mut rest = descriptor;
        Self::take(&mut rest).filter(|_| rest.is_empty()).ok_or_else(|| SignatureError(descriptor.to_owned()))
    }
}

impl FromStr for MethodDescriptor {
    type Err = SignatureError;

    fn from_str(descriptor: &str) -> Result<Self, SignatureError> {
        let invalid = || SignatureError(descriptor.to_owned());
        let mut rest = descriptor.strip_prefix('(').ok_or_else(invalid)?;
        let mut parameters = Vec::new();
        // A class name may contain `)`, so the end of the list is found by parsing it.
        while !rest.starts_with(')') {
            parameters.push(JavaType::take(&mut rest).ok_or_else(invalid)?);
        }
        Ok(Self { parameters, returns: rest[1..].parse().map_err(|_| invalid())? })
    }
}

impl MethodDescriptor {
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(128);
        text.push('(');
        self.parameters.iter().for_each(|parameter| parameter.push_descriptor(&mut text));
        text.push(')');
        self.returns.push_descriptor(&mut text);
        text
    }
}

impl fmt::Display for MethodDescriptor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}
