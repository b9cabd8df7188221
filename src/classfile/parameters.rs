//! The `MethodParameters` attribute (JVMS 4.7.24), which older JVMs leave out when they retransform a class.

use std::collections::HashMap;

use super::class::{Method, decode};
use super::code::NewAttribute;
use super::error::PatchError;
use super::new_constants::NewConstants;
use super::reader::Reader;
use super::splice::{Edit, apply};
use super::{ClassFile, Refusal};

pub const METHOD_PARAMETERS: &str = "MethodParameters";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter {
    pub name: Option<String>,
    pub access: u16,
}

/// By each method's name and descriptor.
pub type MethodParameters = HashMap<(String, String), Vec<Parameter>>;

impl ClassFile<'_> {
    pub fn method_parameters(&self) -> MethodParameters {
        self.methods.iter().filter_map(|method| Some((key(method), self.parameters_of(method)?))).collect()
    }

    pub(super) fn parameters_of(&self, method: &Method) -> Option<Vec<Parameter>> {
        let mut reader = Reader::new(method.attribute(METHOD_PARAMETERS.as_bytes())?.body);
        let count = reader.u8().ok()?;
        let parameter = |_| {
            let (name, access) = (reader.u16().ok()?, reader.u16().ok()?);
            Some(Parameter { name: self.pool.utf8(name).map(decode), access })
        };
        (0..count).map(parameter).collect()
    }
}

fn key(method: &Method) -> (String, String) {
    (decode(method.name), decode(method.descriptor))
}

/// Gives each method that lacks the attribute the one that was saved for it.
pub fn restore_parameters(class: &[u8], saved: &MethodParameters) -> Result<Vec<u8>, PatchError> {
    let file = ClassFile::parse(class)?;
    let (mut constants, mut edits) = (NewConstants::after(file.pool_count), Vec::new());
    for method in file.methods.iter().filter(|method| method.attribute(METHOD_PARAMETERS.as_bytes()).is_none()) {
        let Some(parameters) = saved.get(&key(method)) else { continue };
        let mut body = vec![u8::try_from(parameters.len()).map_err(|_| Refusal::TooLarge)?];
        for Parameter { name, access } in parameters {
            let name = name.as_deref().map_or(Ok(0), |name| constants.utf8(name))?;
            body.extend([name, *access].map(u16::to_be_bytes).concat());
        }
        let count = u16::try_from(method.attributes.len() + 1).map_err(|_| Refusal::TooLarge)?;
        let mut bytes = Vec::from(count.to_be_bytes());
        NewAttribute { name_index: constants.utf8(METHOD_PARAMETERS)?, body: body.into() }.write(&mut bytes)?;
        edits.push(Edit { span: method.attributes_start..method.attributes_start + size_of::<u16>(), bytes });
    }
    Ok(apply(class, &file, &constants, edits))
}
