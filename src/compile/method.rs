//! The methods of a rule's class, and what emitting any of them needs. All take the call's packed arguments.

use std::collections::VecDeque;

use super::{CompileError, Compiled, HookClass, HookNames, Linker, Reads, Source, Symbols, TypedExpr};
use crate::classfile::bytecode::{GETFIELD, PUTFIELD};
use crate::classfile::{Assembler, ClassWriter, Invoke, Local, Packing, Refusal};
use crate::rule::Glob;
use crate::signature::{JavaType, MethodDescriptor, OBJECT, Primitive};

pub(super) const BOOLEAN: JavaType = JavaType::Primitive(Primitive::Boolean);
pub(super) const INT: JavaType = JavaType::Primitive(Primitive::Int);
pub(super) const LONG: JavaType = JavaType::Primitive(Primitive::Long);

/// More nodes than this go into methods of their own, since the JIT leaves a method of 8,000 bytes interpreted.
const MAX_INLINE_SIZE: usize = 200;
const MAX_PIECES: usize = 16;
/// A rule with more than so many methods' worth of nodes gets longer methods, since each takes room in the pool.
const MAX_FULL_METHODS: usize = 4000;
const ACCESS_FIELD: &str = "access";

pub(super) type Emitted<E, T = ()> = Result<T, CompileError<E>>;

pub(super) fn object() -> JavaType {
    JavaType::class(OBJECT)
}

/// What one method does.
pub(super) enum Part<'a, S: Symbols> {
    Call,
    Decide,
    Act,
    Value,
    Real(&'a TypedExpr<S>),
    Condition(&'a TypedExpr<S>),
    ThreadName(&'a Glob),
    /// An expression of this type, for which its method had no room.
    Nested(&'a TypedExpr<S>, JavaType),
    /// A piece of a long `||` or `&&`.
    Operands {
        is_any: bool,
        operands: &'a [TypedExpr<S>],
    },
    /// Stores a piece of a long list, from index `start` on.
    Elements {
        element: JavaType,
        start: usize,
        elements: &'a [TypedExpr<S>],
    },
}

pub(super) struct Class<'a, S: Symbols, L> {
    pub source: &'a Source<'a, S>,
    pub hook: &'a HookNames,
    pub linker: &'a mut L,
    pub packing: Packing,
    pub reads: Reads,
    name: JavaType,
    inline_size: usize,
    /// The private methods that have been called and not yet written.
    pending: VecDeque<(String, Part<'a, S>)>,
    private_methods: usize,
}

pub(super) struct Method<'m, 'a, 'c, S: Symbols, L> {
    pub class: &'m mut Class<'a, S, L>,
    pub code: Assembler<'c>,
    /// The index of the first packed argument among the parameters.
    first_packed: usize,
}

impl<'a, S: Symbols, L: Linker<S>> Class<'a, S, L> {
    pub fn new(source: &'a Source<'a, S>, name: JavaType, hook: &'a HookNames, linker: &'a mut L) -> Self {
        let packing = Packing::of(source.is_static, &source.descriptor.parameters);
        let (reads, pending) = Default::default();
        let inline_size =
            MAX_INLINE_SIZE.max(source.expressions().map(TypedExpr::size).sum::<usize>() / MAX_FULL_METHODS);
        Self { source, hook, linker, packing, reads, name, inline_size, pending, private_methods: 0 }
    }

    /// Splits a list that is too long for one method. `None` if it is not.
    pub fn pieces(&self, list: &'a [TypedExpr<S>]) -> Option<std::slice::Chunks<'a, TypedExpr<S>>> {
        let count = list.iter().map(TypedExpr::size).sum::<usize>().div_ceil(self.inline_size).min(MAX_PIECES);
        (count > 1 && list.len() > 1).then(|| list.chunks(list.len().div_ceil(count)))
    }

    pub fn write(mut self, public: impl Iterator<Item = Part<'a, S>>) -> Emitted<L::Error, Compiled> {
        let mut writer =
            ClassWriter::new(self.name.clone(), self.hook.of(HookClass::Rule), vec![self.hook.hidden.clone()]);
        self.write_access_field(&mut writer)?;
        self.pending.extend(public.map(|part| (part.public_name().unwrap_or_default().to_owned(), part)));
        while let Some((name, part)) = self.pending.pop_front() {
            let descriptor = self.descriptor(&part);
            writer.method(&name, &descriptor, part.public_name().is_some(), |code| {
                let first_packed = 1 + descriptor.parameters.len() - 2 * Packing::DIRECT;
                let mut method = Method { class: &mut self, code, first_packed };
                method.body(part).map(|()| method.code)
            })?;
        }
        Ok(Compiled { bytes: writer.finish()?, reads: self.reads })
    }

    fn write_access_field(&self, writer: &mut ClassWriter) -> Result<(), Refusal> {
        let access = self.hook.of(HookClass::Access);
        writer.private_field(ACCESS_FIELD, &access)?;
        let descriptor = MethodDescriptor { parameters: vec![access.clone()], returns: JavaType::Void };
        writer.method("keep", &descriptor, true, |mut code| {
            (0..2).for_each(|index| code.load(code.parameter(index)));
            code.field(PUTFIELD, &self.name, ACCESS_FIELD, &access);
            code.return_as(&JavaType::Void);
            Ok(code)
        })
    }

    fn descriptor(&self, part: &Part<S>) -> MethodDescriptor {
        let lane = self.hook.of(HookClass::Lane);
        match part {
            Part::Call | Part::Real(_) => Packing::descriptor(&[], object()),
            Part::Decide => Packing::descriptor(&[lane, BOOLEAN], INT),
            Part::Act | Part::Value => Packing::descriptor(&[lane], object()),
            Part::Condition(_) | Part::ThreadName(_) => Packing::descriptor(&[lane], BOOLEAN),
            Part::Nested(_, returns) => Packing::descriptor(&[], returns.clone()),
            Part::Operands { .. } => Packing::descriptor(&[], BOOLEAN),
            Part::Elements { element, .. } => {
                Packing::descriptor(&[JavaType::array_of(element.clone())], JavaType::Void)
            }
        }
    }
}

impl<S: Symbols> Part<'_, S> {
    fn public_name(&self) -> Option<&'static str> {
        match self {
            Self::Call => Some("call"),
            Self::Decide => Some("decide"),
            Self::Act => Some("act"),
            Self::Value => Some("value"),
            Self::Real(_) => Some("real"),
            _ => None,
        }
    }
}

impl<'a, S: Symbols, L: Linker<S>> Method<'_, 'a, '_, S, L> {
    fn body(&mut self, part: Part<'a, S>) -> Emitted<L::Error> {
        match part {
            Part::Call => self.call_body(),
            Part::Decide => self.decide_body()?,
            Part::Act => self.act_body()?,
            Part::Value => self.value_body()?,
            Part::Real(call) => {
                self.value(call, None)?;
                match self.class.source.descriptor.returns {
                    JavaType::Void => self.code.null(),
                    _ => self.box_top()?,
                }
                self.code.return_as(&object());
            }
            Part::Condition(condition) => self.condition_body(condition)?,
            Part::ThreadName(glob) => self.thread_name_body(glob)?,
            Part::Nested(expression, returns) => {
                self.value(expression, None)?;
                self.code.return_as(&returns);
            }
            Part::Operands { is_any, operands } => {
                self.boolean(|method, outcomes| method.chain(is_any, operands, outcomes))?;
                self.code.return_as(&BOOLEAN);
            }
            Part::Elements { element, start, elements } => {
                self.code.load(self.code.parameter(1));
                self.fill(&element, start, elements, None)?;
                self.code.return_as(&JavaType::Void);
            }
        }
        Ok(())
    }

    pub fn this(&mut self) {
        self.code.load(self.code.parameter(0));
    }

    /// One of the four longs, or after them one of the four objects.
    pub fn packed(&mut self, index: usize) {
        self.code.load(self.packed_local(index));
    }

    pub fn packed_local(&self, index: usize) -> Local {
        self.code.parameter(self.first_packed + index)
    }

    /// Calls another of the class's methods with these locals and then the packed arguments.
    pub fn call_part(&mut self, part: Part<'a, S>, first: &[Local]) {
        self.this();
        first.iter().for_each(|&local| self.code.load(local));
        (0..2 * Packing::DIRECT).for_each(|index| self.packed(index));
        let class = &mut *self.class;
        let descriptor = class.descriptor(&part);
        if let Some(name) = part.public_name() {
            return self.code.invoke(Invoke::Virtual, &class.name, name, &descriptor);
        }
        class.private_methods += 1;
        let name = format!("part{}", class.private_methods);
        // Before JDK 15, the verifier wants the receiver of an `invokespecial` here to be of the host's class.
        self.code.invoke(Invoke::Virtual, &class.name, &name, &descriptor);
        class.pending.push_back((name, part));
    }

    /// Calls a method of the superclass. `this` and the arguments are on the stack.
    pub fn inherited(&mut self, name: &str, parameters: &[JavaType], returns: JavaType) {
        let descriptor = MethodDescriptor { parameters: parameters.to_vec(), returns };
        self.code.invoke(Invoke::Virtual, &self.class.name, name, &descriptor);
    }

    /// Pushes the rule's `Access`.
    pub fn access(&mut self) {
        self.this();
        self.code.field(GETFIELD, &self.class.name, ACCESS_FIELD, &self.class.hook.of(HookClass::Access));
    }

    /// Calls one of its methods. It and the arguments are on the stack.
    pub fn call_access(&mut self, name: &str, parameters: &[JavaType], returns: JavaType) {
        let descriptor = MethodDescriptor { parameters: parameters.to_vec(), returns };
        self.code.invoke(Invoke::Virtual, &self.class.hook.of(HookClass::Access), name, &descriptor);
    }

    pub fn operator(&mut self, name: &str, parameters: &[JavaType], returns: JavaType) {
        let descriptor = MethodDescriptor { parameters: parameters.to_vec(), returns };
        self.code.invoke(Invoke::Static, &self.class.hook.of(HookClass::Operators), name, &descriptor);
    }

    pub fn link<T>(&mut self, ask: impl FnOnce(&mut L) -> Result<T, L::Error>) -> Emitted<L::Error, T> {
        ask(self.class.linker).map_err(CompileError::Link)
    }
}
