//! The outline of a class file: its pool, its methods and where their attributes lie.

use std::collections::HashMap;
use std::ops::Range;

use super::Structure;
use super::code::{Code, ExceptionRow};
use super::reader::Reader;
use super::{ClassFileError, ConstantPool};
use crate::signature::MethodDescriptor;

pub(super) const MAGIC: u32 = 0xcafe_babe;
const ACC_STATIC: u16 = 0x0008;
/// Valhalla's flag on a field.
const ACC_STRICT: u16 = 0x0800;
const FIRST_VERSION_WITH_FRAMES: u16 = 50;

#[derive(Debug)]
pub struct ClassFile<'a> {
    major_version: u16,
    /// An internal name.
    pub(super) name: &'a [u8],
    pub(super) pool_count: u16,
    pub(super) pool: ConstantPool<'a>,
    /// Where the pool lies in the file, from its count to its last entry.
    pub(super) pool_span: Range<usize>,
    pub(super) has_strict_fields: bool,
    pub(super) methods: Vec<Method<'a>>,
    pub(super) bootstrap_methods: Option<Attribute<'a>>,
}

#[derive(Debug)]
pub(super) struct Method<'a> {
    access: u16,
    pub is_static: bool,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    /// Where the count of its attributes lies in the file.
    pub attributes_start: usize,
    pub attributes: Vec<Attribute<'a>>,
}

#[derive(Debug, Clone)]
pub(super) struct Attribute<'a> {
    pub name_index: u16,
    pub name: &'a [u8],
    pub body: &'a [u8],
    /// Where it lies, header included, in the bytes that it was read from.
    pub span: Range<usize>,
}

/// A row of a method's exception table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handler {
    pub start: u16,
    /// The first offset that is not covered.
    pub end: u16,
    pub handler: u16,
    /// An internal name, such as `java/io/IOException`. `None` catches everything, as `finally` does.
    pub catch_type: Option<String>,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ClassFileError> {
        let mut reader = Reader::new(bytes);
        if reader.u32()? != MAGIC {
            return Err(ClassFileError::BadMagic);
        }
        let (_minor_version, major_version) = (reader.u16()?, reader.u16()?);
        let pool_start = reader.position();
        let pool_count = reader.u16()?;
        let pool = ConstantPool::read(pool_count, &mut reader)?;
        let pool_span = pool_start..reader.position();
        let (_access, this_class, _superclass) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let name = pool.class_name(this_class).ok_or(ClassFileError::NotAName(this_class))?;
        let _interfaces = reader.table(2)?;
        // A field is laid out as a method is.
        let fields = reader.list(|reader| Method::read(reader, &pool))?;
        let has_strict_fields = fields.iter().any(|field| field.access & ACC_STRICT != 0 && !field.is_static);
        let methods = reader.list(|reader| Method::read(reader, &pool))?;
        let attributes = Attribute::read_all(&mut reader, &pool)?;
        let bootstrap_methods = attributes.into_iter().find(|attribute| attribute.name == b"BootstrapMethods");
        Ok(Self { major_version, name, pool_count, pool, pool_span, has_strict_fields, methods, bootstrap_methods })
    }

    pub(super) fn uses_frames(&self) -> bool {
        self.major_version >= FIRST_VERSION_WITH_FRAMES
    }

    pub(super) fn may_use_old_verifier(&self) -> bool {
        self.major_version <= FIRST_VERSION_WITH_FRAMES
    }

    /// The names that `Class.forName` takes for the classes in its pool.
    pub fn named_classes(&self) -> Vec<String> {
        self.pool.classes().map(|(_, name)| decode(name).replace('/', ".")).collect()
    }

    /// One item for each parameter in the descriptor, or no items if there is no such method.
    pub fn parameter_names(&self, name: &str, descriptor: &str) -> Vec<Option<String>> {
        let (Some(method), Ok(MethodDescriptor { parameters, .. })) =
            (self.method(name, descriptor), descriptor.parse())
        else {
            return Vec::new();
        };
        // Some compilers leave out synthetic parameters, and then the positions mean nothing.
        let declared = self.parameters_of(method).filter(|names| names.len() == parameters.len()).unwrap_or_default();
        let locals = self.names_of_locals_at_entry(method).unwrap_or_default();
        let text = |index: Option<&u16>| Some(decode(self.pool.utf8(*index?)?));

        let mut slot = usize::from(!method.is_static);
        let mut names = Vec::new();
        for (position, parameter) in parameters.iter().enumerate() {
            names.push(
                declared.get(position).and_then(|declared| declared.name.clone()).or_else(|| text(locals.get(&slot))),
            );
            slot += usize::from(parameter.slots());
        }
        names
    }

    /// The exception table in the order that the JVM searches it. Empty if there is no such method.
    pub fn handlers(&self, name: &str, descriptor: &str) -> Vec<Handler> {
        let code = self.method(name, descriptor).and_then(|method| self.code(method));
        let handlers = code.into_iter().flat_map(|code| code.exception_table).map(|row| Handler {
            start: row.start,
            end: row.end,
            handler: row.handler,
            catch_type: self.pool.class_name(row.catch_type).map(decode),
        });
        handlers.collect()
    }

    /// Empty if there is no such method.
    pub fn bytecode(&self, name: &str, descriptor: &str) -> &'a [u8] {
        self.method(name, descriptor).and_then(|method| self.code(method)).map_or(&[], |code| code.bytecode)
    }

    /// The name and descriptor of each method in which a loop catches any `Error` and goes on.
    pub fn retrying_methods(&self) -> Vec<(String, String)> {
        let retries = |code: Code| {
            let catches_errors = |row: &&ExceptionRow| {
                matches!(self.pool.class_name(row.catch_type), Some(b"java/lang/Throwable" | b"java/lang/Error"))
            };
            code.exception_table.iter().filter(catches_errors).any(|row| {
                let (structure, handler) = (Structure::of(code.bytecode.to_vec()), row.handler.into());
                structure.starts_catch(handler)
                    && structure.loop_depth(handler) > 0
                    && !structure.is_in_finally(row.start.into())
            })
        };
        let methods = self.methods.iter().filter(|method| self.code(method).is_some_and(retries));
        methods.map(|method| (decode(method.name), decode(method.descriptor))).collect()
    }

    pub(super) fn method(&self, name: &str, descriptor: &str) -> Option<&Method<'a>> {
        let (name, descriptor) = (cesu8::to_java_cesu8(name), cesu8::to_java_cesu8(descriptor));
        self.methods.iter().find(|method| *method.name == *name && *method.descriptor == *descriptor)
    }

    pub(super) fn code(&self, method: &Method<'a>) -> Option<Code<'a>> {
        Code::parse(method.attribute(b"Code")?.body, &self.pool).ok()
    }

    /// The pool index of each name, by slot.
    fn names_of_locals_at_entry(&self, method: &Method<'a>) -> Option<HashMap<usize, u16>> {
        let mut names = HashMap::new();
        for table in self.code(method)?.tables(b"LocalVariableTable") {
            let rows = Reader::new(table).list(|row| Ok([row.u16()?, row.u16()?, row.u16()?, row.u16()?, row.u16()?]));
            for [start, _length, name, _descriptor, slot] in rows.ok()? {
                if start == 0 {
                    names.insert(slot.into(), name);
                }
            }
        }
        Some(names)
    }
}

impl<'a> Method<'a> {
    fn read(reader: &mut Reader<'a>, pool: &ConstantPool<'a>) -> Result<Self, ClassFileError> {
        let access = reader.u16()?;
        Ok(Self {
            access,
            is_static: access & ACC_STATIC != 0,
            name: pool.name(reader.u16()?)?,
            descriptor: pool.name(reader.u16()?)?,
            attributes_start: reader.position(),
            attributes: Attribute::read_all(reader, pool)?,
        })
    }

    pub fn attribute(&self, name: &[u8]) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

impl<'a> Attribute<'a> {
    pub fn read_all(reader: &mut Reader<'a>, pool: &ConstantPool<'a>) -> Result<Vec<Self>, ClassFileError> {
        reader.list(|reader| {
            let start = reader.position();
            let (name_index, body) = (reader.u16()?, reader.block()?);
            Ok(Self { name_index, name: pool.name(name_index)?, body, span: start..reader.position() })
        })
    }
}

/// A lone surrogate is legal in a name, and comes out as replacement characters.
pub(super) fn decode(name: &[u8]) -> String {
    cesu8::from_java_cesu8(name).unwrap_or_else(|_| String::from_utf8_lossy(name)).into_owned()
}
