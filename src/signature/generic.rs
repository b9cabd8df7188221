//! Generic signatures (JVMS 4.7.9.1), without the bounds of type variables.

use super::descriptor::MAX_DIMENSIONS;
use super::{JavaType, OBJECT, Primitive};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GenericType {
    /// Void, a primitive, or any type whose type arguments are not known.
    Erased(JavaType),
    Parameterized(String, Vec<GenericType>),
    Array(Box<GenericType>),
    Variable(String),
    /// `? super T`: it takes a value of the bound, and may give any object. `? extends T` is just `T`.
    Super(Box<GenericType>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GenericMethod {
    pub parameters: Vec<GenericType>,
    pub returns: GenericType,
}

/// What the signature of a class says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GenericClass {
    pub variables: Vec<String>,
    pub supertypes: Vec<GenericType>,
}

impl GenericType {
    /// Parses the signature of a field.
    pub fn parse(mut signature: &str) -> Option<Self> {
        take_type(&mut signature, 0)
    }

    pub fn object() -> Self {
        Self::Erased(JavaType::class(OBJECT))
    }

    /// This type, then all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Array(inner) | Self::Super(inner) => std::slice::from_ref(&**inner),
            other => other.arguments(),
        };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }

    /// A type variable erases to `Object` here; its bound is in the descriptor.
    pub fn erasure(&self) -> JavaType {
        match self {
            Self::Erased(erased) => erased.clone(),
            Self::Parameterized(class, _) => JavaType::class(class),
            Self::Array(element) => JavaType::array_of(element.erasure()),
            Self::Variable(_) => JavaType::class(OBJECT),
            Self::Super(bound) => bound.erasure(),
        }
    }

    /// This type if it agrees with the descriptor's, which is the one that the JVM enforces.
    pub fn or_erased(self, erased: &JavaType) -> Self {
        if self.erasure() == *erased { self } else { Self::Erased(erased.clone()) }
    }

    pub fn arguments(&self) -> &[Self] {
        match self {
            Self::Parameterized(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Replaces each type variable that `binding` knows.
    pub fn substitute(&self, binding: &impl Fn(&str) -> Option<Self>) -> Self {
        match self {
            Self::Erased(_) => self.clone(),
            Self::Parameterized(class, arguments) => {
                Self::Parameterized(class.clone(), arguments.iter().map(|each| each.substitute(binding)).collect())
            }
            Self::Array(element) => Self::Array(Box::new(element.substitute(binding))),
            Self::Super(bound) => Self::Super(Box::new(bound.substitute(binding))),
            Self::Variable(name) => binding(name).unwrap_or_else(|| self.clone()),
        }
    }
}

impl GenericMethod {
    /// The JVM does not validate signatures, so a malformed one is no error: it just says nothing.
    pub fn parse(signature: &str) -> Option<Self> {
        // Type parameters hold no parenthesis, and their bounds are in the descriptor.
        let mut rest = signature.split_once('(')?.1;
        let mut parameters = Vec::new();
        while !eat(&mut rest, ')') {
            parameters.push(take_type(&mut rest, 0)?);
        }
        Some(Self { parameters, returns: take_type(&mut rest, 0)? })
    }
}

impl GenericClass {
    pub fn parse(mut signature: &str) -> Option<Self> {
        let (variables, mut supertypes) = (take_variables(&mut signature)?, Vec::new());
        while !signature.is_empty() {
            supertypes.push(take_type(&mut signature, 0)?);
        }
        Some(Self { variables, supertypes })
    }
}

/// The type variables that the signature of a method declares.
pub fn declared_variables(mut signature: &str) -> Vec<String> {
    take_variables(&mut signature).unwrap_or_default()
}

fn take_variables(text: &mut &str) -> Option<Vec<String>> {
    let mut names = Vec::new();
    if eat(text, '<') {
        while !eat(text, '>') {
            let (name, rest) = text.split_at(text.find(':')?);
            names.push(name.to_owned());
            *text = rest;
            while eat(text, ':') {
                // The first bound is left out where all are interfaces.
                if !text.starts_with(':') {
                    take_type(text, 0)?;
                }
            }
        }
    }
    Some(names)
}

fn eat(text: &mut &str, wanted: char) -> bool {
    text.strip_prefix(wanted).map(|rest| *text = rest).is_some()
}

fn take_name<'t>(text: &mut &'t str) -> Option<&'t str> {
    let (name, rest) = text.split_at(text.find(['<', '.', ';'])?);
    *text = rest;
    Some(name)
}

fn take_type(text: &mut &str, depth: usize) -> Option<GenericType> {
    let letter = text.chars().next().filter(|_| depth <= MAX_DIMENSIONS)?;
    *text = &text[letter.len_utf8()..];
    match letter {
        'V' => Some(GenericType::Erased(JavaType::Void)),
        '[' => Some(GenericType::Array(Box::new(take_type(text, depth + 1)?))),
        'T' => take_name(text).filter(|_| eat(text, ';')).map(|name| GenericType::Variable(name.to_owned())),
        'L' => take_class(text, depth),
        '*' => Some(GenericType::object()),
        '+' => take_type(text, depth + 1),
        '-' => Some(GenericType::Super(Box::new(take_type(text, depth + 1)?))),
        _ => Some(GenericType::Erased(JavaType::Primitive(Primitive::from_letter(letter)?))),
    }
}

fn take_class(text: &mut &str, depth: usize) -> Option<GenericType> {
    let mut class = take_name(text)?.replace('/', ".");
    loop {
        let mut arguments = Vec::new();
        if eat(text, '<') {
            while !eat(text, '>') {
                arguments.push(take_type(text, depth + 1)?);
            }
        }
        if !eat(text, '.') {
            return eat(text, ';').then_some(GenericType::Parameterized(class, arguments));
        }
        class.push('$');
        class.push_str(take_name(text)?);
    }
}
