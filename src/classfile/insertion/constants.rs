//! The constants that the hooks of one class use, each looked up once.

use std::collections::HashMap;

use crate::classfile::analysis::ClassName;
use crate::classfile::new_constants::NewConstants;
use crate::classfile::pool::tag;
use crate::classfile::{ConstantPool, Refusal};
use crate::signature::JavaType;

/// A method that hooks call. The last three are the JDK's, and the others belong to the hook's class.
#[derive(Debug, Clone, Copy)]
pub enum Helper {
    Site,
    Call,
    CallAssigning,
    FloatBits,
    DoubleBits,
    AsInt,
    AsLong,
    AsFloat,
    AsDouble,
    AsObject,
    IsArguments,
    Assigned,
    PrimitiveAt,
    ReferenceAt,
    ReturnedBits,
    ReturnedObject,
    Threw,
    Leave,
    SkipCatch,
    Instead,
    Checkpoint,
    BitsToFloat,
    BitsToDouble,
    NewMonitorException,
}

pub const MONITOR_EXCEPTION: &str = "java/lang/IllegalMonitorStateException";
const PACKED: &str = "(JJJJLjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";

pub struct Constants<'a> {
    pub new: NewConstants,
    /// An internal name.
    pub hook_class: &'a str,
    helpers: [Option<u16>; Helper::NewMonitorException as usize + 1],
    own_classes: HashMap<&'a [u8], u16>,
}

impl<'a> Constants<'a> {
    pub fn after(count: u16, hook_class: &'a str) -> Self {
        Self { new: NewConstants::after(count), hook_class, helpers: Default::default(), own_classes: HashMap::new() }
    }

    /// From now on, frames name the pool's own classes. A prologue alone needs too few for that to pay.
    pub fn reuse_classes(&mut self, pool: &ConstantPool<'a>) {
        if self.own_classes.is_empty() {
            self.own_classes.extend(pool.classes().map(|(index, name)| (name, index)));
        }
    }

    /// Keeps what `work` adds only if it succeeds, so that a refused hook uses up no room.
    pub fn transaction<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let (mark, helpers) = (self.new.mark(), self.helpers);
        work(self).inspect_err(|_| {
            self.new.take_back(mark);
            self.helpers = helpers;
        })
    }

    pub fn class(&mut self, name: ClassName) -> Result<u16, Refusal> {
        let spelling = name.spelling();
        self.own_classes.get(&spelling[..]).map_or_else(|| self.new.class_named(&spelling), |&index| Ok(index))
    }

    pub fn helper(&mut self, helper: Helper) -> Result<u16, Refusal> {
        if let Some(index) = self.helpers[helper as usize] {
            return Ok(index);
        }
        let hook = self.hook_class;
        let of_site = format!("(J)L{hook};");
        let (class, name, descriptor) = match helper {
            Helper::Site => (hook, "site", of_site.as_str()),
            Helper::Call => (hook, "call", PACKED),
            Helper::CallAssigning => (hook, "callAssigning", PACKED),
            Helper::FloatBits => (hook, "bits", "(F)J"),
            Helper::DoubleBits => (hook, "bits", "(D)J"),
            Helper::AsInt => (hook, "asInt", "(Ljava/lang/Object;)I"),
            Helper::AsLong => (hook, "asLong", "(Ljava/lang/Object;)J"),
            Helper::AsFloat => (hook, "asFloat", "(Ljava/lang/Object;)F"),
            Helper::AsDouble => (hook, "asDouble", "(Ljava/lang/Object;)D"),
            Helper::AsObject => (hook, "asObject", "(Ljava/lang/Object;)Ljava/lang/Object;"),
            Helper::IsArguments => (hook, "isArguments", "(Ljava/lang/Object;)Z"),
            Helper::Assigned => (hook, "assigned", "(Ljava/lang/Object;I)Z"),
            Helper::PrimitiveAt => (hook, "primitiveAt", "(Ljava/lang/Object;I)J"),
            Helper::ReferenceAt => (hook, "referenceAt", "(Ljava/lang/Object;I)Ljava/lang/Object;"),
            Helper::ReturnedBits => (hook, "returned", "(JLjava/lang/Object;)V"),
            Helper::ReturnedObject => (hook, "returned", "(Ljava/lang/Object;Ljava/lang/Object;)V"),
            Helper::Threw => (hook, "threw", "(Ljava/lang/Object;Ljava/lang/Object;)V"),
            Helper::Leave => (hook, "leave", "(Ljava/lang/Object;)V"),
            Helper::SkipCatch => (hook, "skipCatch", "(Ljava/lang/Object;)V"),
            Helper::Instead => (hook, "instead", "(Ljava/lang/Object;)Ljava/lang/Object;"),
            Helper::Checkpoint => (hook, "checkpoint", "(I)V"),
            Helper::BitsToFloat => ("java/lang/Float", "intBitsToFloat", "(I)F"),
            Helper::BitsToDouble => ("java/lang/Double", "longBitsToDouble", "(J)D"),
            Helper::NewMonitorException => (MONITOR_EXCEPTION, "<init>", "()V"),
        };
        let index = self.new.member(tag::METHOD, &JavaType::class(class), name, descriptor)?;
        self.helpers[helper as usize] = Some(index);
        Ok(index)
    }
}
