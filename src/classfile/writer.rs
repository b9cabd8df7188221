//! Writes a new class.

use super::class::MAGIC;
use super::code::{NewAttribute, STACK_MAP_TABLE};
use super::new_constants::NewConstants;
use super::{Assembler, Refusal, frames};
use crate::signature::{JavaType, MethodDescriptor};

/// Java 8's, which every supported JVM loads.
const VERSION: u16 = 52;
const ACC_PUBLIC: u16 = 0x0001;
const ACC_PRIVATE: u16 = 0x0002;
const ACC_STATIC: u16 = 0x0008;
const ACC_FINAL_SUPER_SYNTHETIC: u16 = 0x1030;

pub struct ClassWriter {
    class: JavaType,
    superclass: JavaType,
    /// Each method gets these.
    annotations: Vec<JavaType>,
    constants: NewConstants,
    fields: Vec<Vec<u8>>,
    methods: Vec<Vec<u8>>,
}

impl ClassWriter {
    pub fn new(class: JavaType, superclass: JavaType, annotations: Vec<JavaType>) -> Self {
        Self {
            class,
            superclass,
            annotations,
            constants: NewConstants::after(1),
            fields: Vec::new(),
            methods: Vec::new(),
        }
    }

    pub fn private_field(&mut self, name: &str, field_type: &JavaType) -> Result<(), Refusal> {
        let (name, descriptor) = (self.constants.utf8(name)?, self.constants.utf8(&field_type.descriptor())?);
        self.fields.push(words(&[ACC_PRIVATE, name, descriptor, 0]));
        Ok(())
    }

    /// Adds an instance method.
    pub fn method<E: From<Refusal>>(
        &mut self,
        name: &str,
        descriptor: &MethodDescriptor,
        is_public: bool,
        body: impl FnOnce(Assembler) -> Result<Assembler, E>,
    ) -> Result<(), E> {
        self.any_method(if is_public { ACC_PUBLIC } else { ACC_PRIVATE }, name, descriptor, body)
    }

    /// Adds a public one.
    pub(super) fn static_method<E: From<Refusal>>(
        &mut self,
        name: &str,
        descriptor: &MethodDescriptor,
        body: impl FnOnce(Assembler) -> Result<Assembler, E>,
    ) -> Result<(), E> {
        self.any_method(ACC_PUBLIC | ACC_STATIC, name, descriptor, body)
    }

    fn any_method<E: From<Refusal>>(
        &mut self,
        access: u16,
        name: &str,
        descriptor: &MethodDescriptor,
        body: impl FnOnce(Assembler) -> Result<Assembler, E>,
    ) -> Result<(), E> {
        let this = (access & ACC_STATIC == 0).then_some(&self.class);
        let parameters: Vec<_> = this.into_iter().chain(&descriptor.parameters).collect();
        let assembled = body(Assembler::new(&mut self.constants, &parameters))?.finish()?;
        let pool = &mut self.constants;

        let mut code = words(&[assembled.max_stack, assembled.max_locals, 0, assembled.code.len() as u16]);
        code.extend(assembled.code);
        code.extend(words(&[assembled.catches.len() as u16]));
        code.extend(assembled.catches.iter().flat_map(|&[start, end, handler]| words(&[start, end, handler, 0])));
        code.extend(words(&[1]));
        let frames = frames::table(&assembled.frames, &assembled.types, pool)?;
        NewAttribute { name_index: pool.utf8(STACK_MAP_TABLE)?, body: frames.into() }.write(&mut code)?;

        let mut annotations = words(&[self.annotations.len() as u16]);
        for annotation in &self.annotations {
            annotations.extend(words(&[pool.utf8(&annotation.descriptor())?, 0]));
        }

        let mut method = words(&[access, pool.utf8(name)?, pool.utf8(&descriptor.text())?, 2]);
        for (name, body) in [("Code", code), ("RuntimeVisibleAnnotations", annotations)] {
            NewAttribute { name_index: pool.utf8(name)?, body: body.into() }.write(&mut method)?;
        }
        self.methods.push(method);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Refusal> {
        let (class, superclass) = (self.constants.class_of(&self.class)?, self.constants.class_of(&self.superclass)?);
        // Each member's name has a place in the pool, so their counts fit.
        let (no_interfaces, fields, methods) = (0, self.fields.len() as u16, self.methods.len() as u16);
        Ok([
            &MAGIC.to_be_bytes()[..],
            &words(&[0, VERSION, self.constants.count()]),
            self.constants.bytes(),
            &words(&[ACC_FINAL_SUPER_SYNTHETIC, class, superclass, no_interfaces, fields]),
            &self.fields.concat(),
            &words(&[methods]),
            &self.methods.concat(),
            &words(&[0]),
        ]
        .concat())
    }
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().map(|value| value.to_be_bytes()).collect::<Vec<_>>().into_flattened()
}
