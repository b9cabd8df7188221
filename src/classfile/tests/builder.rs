//! Writes small class files, and reads them back with noak so that the splicer does not judge itself.

use noak::reader::Class;
use noak::reader::attributes::Code;

use crate::classfile::bytecode::{NOP, RETURN};

pub const STATIC: u16 = 0x0008;
pub const NATIVE: u16 = 0x0100;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// A two-byte count, then the rows.
pub fn table(rows: &[Vec<u8>]) -> Vec<u8> {
    [words(&[rows.len() as u16]), rows.concat()].concat()
}

/// The code of a void method that does nothing in `length` bytes.
pub fn idle(length: usize) -> Vec<u8> {
    [vec![NOP; length - 1], vec![RETURN]].concat()
}

pub struct ClassBuilder {
    pub major_version: u16,
    pub pool_count: u16,
    pub pool: Vec<u8>,
    pub attributes: Vec<Vec<u8>>,
    pub fields: Vec<Vec<u8>>,
    methods: Vec<Vec<u8>>,
}

impl ClassBuilder {
    pub fn new() -> Self {
        let mut builder = Self {
            major_version: 61,
            pool_count: 1,
            pool: Vec::new(),
            attributes: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
        };
        builder.class("Subject");
        builder
    }

    /// A class whose `run()V` has one attribute in its code.
    pub fn with_code_attribute(name: &str, body: &[u8]) -> Self {
        let mut builder = Self::new();
        let attribute = builder.attribute(name, body);
        let code = builder.code(&idle(100), &[], &[attribute]);
        builder.method(STATIC, "run", "()V", &[code]);
        builder
    }

    pub fn constant(&mut self, tag: u8, body: &[u8]) -> u16 {
        let index = self.pool_count;
        self.pool.push(tag);
        self.pool.extend(body);
        self.pool_count += if matches!(tag, 5 | 6) { 2 } else { 1 };
        index
    }

    pub fn utf8(&mut self, text: &str) -> u16 {
        let encoded = cesu8::to_java_cesu8(text);
        self.constant(1, &[&words(&[encoded.len() as u16]), &*encoded].concat())
    }

    pub fn class(&mut self, name: &str) -> u16 {
        let name = self.utf8(name);
        self.constant(7, &words(&[name]))
    }

    pub fn attribute(&mut self, name: &str, body: &[u8]) -> Vec<u8> {
        [&words(&[self.utf8(name)]), &(body.len() as u32).to_be_bytes()[..], body].concat()
    }

    pub fn code(&mut self, bytecode: &[u8], handlers: &[[u16; 4]], attributes: &[Vec<u8>]) -> Vec<u8> {
        let (max_stack, max_locals) = (1, 255);
        let handlers: Vec<_> = handlers.iter().map(|row| words(row)).collect();
        let length = (bytecode.len() as u32).to_be_bytes();
        let body = [&words(&[max_stack, max_locals]), &length[..], bytecode, &table(&handlers), &table(attributes)];
        self.attribute("Code", &body.concat())
    }

    pub fn method(&mut self, access: u16, name: &str, descriptor: &str, attributes: &[Vec<u8>]) {
        let header = words(&[access, self.utf8(name), self.utf8(descriptor)]);
        self.methods.push([header, table(attributes)].concat());
    }

    pub fn static_method(&mut self, name: &str, descriptor: &str, bytecode: &[u8]) {
        let code = self.code(bytecode, &[], &[]);
        self.method(STATIC, name, descriptor, &[code]);
    }

    pub fn build(&self) -> Vec<u8> {
        let (access, this_class, super_class, interfaces) = (0x21, 2, 2, 0);
        [
            words(&[0xcafe, 0xbabe, 0, self.major_version, self.pool_count]),
            self.pool.clone(),
            words(&[access, this_class, super_class, interfaces]),
            table(&self.fields),
            table(&self.methods),
            table(&self.attributes),
        ]
        .concat()
    }
}

/// The body of a method's `Code` attribute.
pub fn code_body<'a>(class: &'a [u8], method: &str) -> &'a [u8] {
    code_of(&Class::new(class).unwrap(), method).content()
}

pub fn bytecode_of<'a>(class: &'a [u8], method: &str) -> &'a [u8] {
    let (length, rest) = code_body(class, method)[4..].split_first_chunk().unwrap();
    &rest[..u32::from_be_bytes(*length) as usize]
}

/// The body of an attribute in the code of `run`.
pub fn code_attribute<'a>(class: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let class = Class::new(class).unwrap();
    let code: Code = code_of(&class, "run").read_content(class.pool()).unwrap().try_into().unwrap();
    let mut attributes = code.attributes().into_iter().map(Result::unwrap);
    let found = attributes.find(|attribute| class.pool().get(attribute.name()).unwrap().content == name);
    found.map(|attribute| attribute.content())
}

fn code_of<'a>(class: &Class<'a>, name: &str) -> noak::reader::Attribute<'a> {
    let mut methods = class.methods().into_iter().map(Result::unwrap);
    let method = methods.find(|method| class.pool().get(method.name()).unwrap().content == name).unwrap();
    method.attributes().into_iter().next().unwrap().unwrap()
}
