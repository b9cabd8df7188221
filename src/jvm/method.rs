//! Methods: what JVMTI tells of them, and their breakpoints.

use std::ptr;

use jni_sys::jmethodID;

use super::{Class, Env, ErrorCode, JvmError, JvmResult, Location, Object};
use crate::signature::MethodDescriptor;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct MethodId(pub(super) jmethodID);

// SAFETY: a method ID is valid on every thread.
unsafe impl Send for MethodId {}
// SAFETY: as above.
unsafe impl Sync for MethodId {}

/// The access flags of a class, a field or a method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Modifiers(pub(super) i32);

#[derive(Debug, Clone)]
pub struct Method {
    pub id: MethodId,
    pub name: String,
    pub descriptor: MethodDescriptor,
    /// Empty if the method has no generic signature.
    pub generic_signature: String,
    pub modifiers: Modifiers,
}

impl Modifiers {
    pub const PUBLIC: Self = Self(0x1);
    pub const PRIVATE: Self = Self(0x2);
    pub const PROTECTED: Self = Self(0x4);
    pub const STATIC: Self = Self(0x8);
    pub const FINAL: Self = Self(0x10);
    pub const SYNCHRONIZED: Self = Self(0x20);
    pub const BRIDGE: Self = Self(0x40);
    pub const VARARGS: Self = Self(0x80);
    pub const NATIVE: Self = Self(0x100);
    pub const INTERFACE: Self = Self(0x200);
    pub const ABSTRACT: Self = Self(0x400);
    pub const SYNTHETIC: Self = Self(0x1000);
    pub const ENUM: Self = Self(0x4000);

    #[inline]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }
}

impl MethodId {
    /// A number that names this method for as long as its class is loaded.
    #[inline]
    pub fn key(self) -> i64 {
        self.0 as i64
    }

    pub fn name(self, env: Env) -> JvmResult<String> {
        let mut name = ptr::null_mut();
        // SAFETY: the ID is valid, and the parts not wanted may be null.
        unsafe {
            env.jvmti().GetMethodName(self.0, &mut name, ptr::null_mut(), ptr::null_mut())?;
            Ok(env.jvmti().string(name))
        }
    }

    pub fn describe(self, env: Env) -> JvmResult<Method> {
        let jvmti = env.jvmti();
        let (mut name, mut descriptor, mut generic) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        let mut modifiers = 0;
        // SAFETY: the ID is valid, and each string is taken once.
        let [name, descriptor, generic_signature] = unsafe {
            jvmti.GetMethodModifiers(self.0, &mut modifiers)?;
            jvmti.GetMethodName(self.0, &mut name, &mut descriptor, &mut generic)?;
            [name, descriptor, generic].map(|text| jvmti.string(text))
        };
        Ok(Method {
            id: self,
            name,
            descriptor: descriptor.parse()?,
            generic_signature,
            modifiers: Modifiers(modifiers),
        })
    }

    pub fn declaring_class(self, env: Env) -> JvmResult<Class> {
        let mut class = ptr::null_mut();
        // SAFETY: the ID is valid, and the result is a new local reference.
        unsafe {
            env.jvmti().GetMethodDeclaringClass(self.0, &mut class)?;
            Object::adopt(env, class).map(Class).ok_or(JvmError::Unexpected("a class"))
        }
    }

    /// The method that has taken this one's place, if its class has been retransformed during the call.
    pub fn current_version(self, env: Env) -> JvmResult<Self> {
        let mut is_obsolete = 0;
        // SAFETY: the ID is valid.
        unsafe { env.jvmti().IsMethodObsolete(self.0, &mut is_obsolete) }?;
        if is_obsolete == 0 {
            return Ok(self);
        }
        let old = self.describe(env)?;
        let is_same =
            |id: &Self| id.describe(env).is_ok_and(|new| new.name == old.name && new.descriptor == old.descriptor);
        Ok(self.declaring_class(env)?.methods()?.into_iter().find(is_same).unwrap_or(self))
    }

    /// Whether this is `method` of `class`, from before or after any retransformation.
    pub fn is_version_of(self, class: &Class, method: &Method) -> JvmResult<bool> {
        let env = class.env();
        Ok(self.name(env)? == method.name
            && self.declaring_class(env)?.is(class)
            && self.describe(env)?.descriptor == method.descriptor)
    }

    /// The slots that the method's table of variables lists at its entry. `None` if it has no table.
    pub fn slots_listed_at_entry(self, env: Env) -> JvmResult<Option<Vec<i32>>> {
        let jvmti = env.jvmti();
        // SAFETY: the ID is valid, and the function fills a count and an array.
        let table = match unsafe { jvmti.array(|count, table| jvmti.GetLocalVariableTable(self.0, count, table)) } {
            Err(error) if error.code() == Some(ErrorCode::ABSENT_INFORMATION) => return Ok(None),
            table => table?,
        };
        for text in table.iter().flat_map(|entry| [entry.name, entry.signature, entry.generic_signature]) {
            // SAFETY: each string is taken once.
            unsafe { jvmti.string(text) };
        }
        let listed = table.iter().filter(|entry| entry.start == 0).map(|entry| entry.slot);
        Ok((!table.is_empty()).then(|| listed.collect()))
    }

    pub fn bytecodes(self, env: Env) -> JvmResult<Vec<u8>> {
        let jvmti = env.jvmti();
        // SAFETY: the ID is valid, and the function fills a count and an array.
        let code = unsafe { jvmti.array(|count, code| jvmti.GetBytecodes(self.0, count, code)) };
        code.map_err(|error| env.vm().kind().explain_unread_code(error))
    }
}

impl Method {
    #[inline]
    pub fn is_static(&self) -> bool {
        self.modifiers.has(Modifiers::STATIC)
    }

    /// The local variable slot of a parameter.
    pub fn slot_of(&self, parameter: usize) -> u16 {
        let before: u16 = self.descriptor.parameters[..parameter].iter().map(|each| each.slots()).sum();
        before + u16::from(!self.is_static())
    }
}

impl Location {
    pub fn set_breakpoint(self, env: Env) -> JvmResult<()> {
        // SAFETY: the ID is valid, and the JVM checks the offset.
        unsafe { env.jvmti().SetBreakpoint(self.method.0, self.offset) }
    }

    pub fn clear_breakpoint(self, env: Env) -> JvmResult<()> {
        // SAFETY: the ID is valid, and the JVM checks the offset.
        unsafe { env.jvmti().ClearBreakpoint(self.method.0, self.offset) }
    }

    /// The source line, if the class records it.
    pub fn line(self, env: Env) -> Option<i32> {
        let jvmti = env.jvmti();
        // SAFETY: the ID is valid, and the function fills a count and an array.
        let table =
            unsafe { jvmti.array(|count, table| jvmti.GetLineNumberTable(self.method.0, count, table)) }.ok()?;
        table.iter().filter(|entry| entry.start <= self.offset).max_by_key(|entry| entry.start).map(|entry| entry.line)
    }
}
