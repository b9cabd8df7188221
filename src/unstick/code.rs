//! What unsticking needs to know of a method that the thread runs.

use std::collections::HashMap;
use std::sync::Arc;

use super::finally::FinallyBlocks;
use crate::classfile::bytecode::{self, ATHROW, Instruction};
use crate::compile::is_own_class;
use crate::jvm::{Env, JvmResult, MethodId, Modifiers};

const JDK: [&str; 4] = ["java.", "jdk.", "sun.", "com.sun."];
const DELICATE: [&str; 9] = [
    "java.util.concurrent.",
    "java.lang.Thread",
    "java.lang.VirtualThread",
    "java.lang.invoke.",
    "java.lang.ref.",
    "java.nio.channels.",
    "jdk.internal.",
    "sun.misc.",
    "sun.nio.ch.",
];

/// Whose code it is, which says how well it bears an exception from nowhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// With the regex engine, whose state belongs to one match.
    Program,
    Jdk,
    /// Locks, queues and the runtime's own machinery, which other threads depend on.
    Delicate,
}

pub struct Code {
    pub class: String,
    pub name: String,
    pub home: Home,
    pub bytes: Vec<u8>,
    pub has_handlers: bool,
    /// By offset: whether it can be reached without an exception.
    normal_flow: Vec<bool>,
    finally_blocks: FinallyBlocks,
}

/// What an exception handler does with the exception that it catches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    Drops,
    Reads,
    /// As `finally`, `synchronized` and try-with-resources do.
    Rethrows,
}

#[derive(Default)]
pub struct Codes(HashMap<MethodId, Arc<Code>>);

impl Codes {
    pub fn of(&mut self, env: Env, method: MethodId) -> JvmResult<Arc<Code>> {
        if let Some(known) = self.0.get(&method) {
            return Ok(known.clone());
        }
        let described = method.describe(env)?;
        let bytes = if described.modifiers.has(Modifiers::NATIVE) { Vec::new() } else { method.bytecodes(env)? };
        let code = Arc::new(Code::new(method.declaring_class(env)?.name()?, described.name, bytes));
        self.0.insert(method, code.clone());
        Ok(code)
    }
}

impl Code {
    fn new(class: String, name: String, bytes: Vec<u8>) -> Self {
        let is_in = |prefixes: &[&str]| prefixes.iter().any(|prefix| class.starts_with(prefix));
        let home = match () {
            () if is_in(&DELICATE) => Home::Delicate,
            () if is_in(&JDK) && !is_in(&["java.util.regex."]) => Home::Jdk,
            () => Home::Program,
        };
        let normal_flow = bytecode::reachable(&bytes, 0);
        Self {
            has_handlers: bytecode::has_handlers(&bytes),
            finally_blocks: FinallyBlocks::of(&bytes, &normal_flow),
            normal_flow,
            class,
            name,
            home,
            bytes,
        }
    }

    pub fn title(&self) -> String {
        format!("{}.{}", self.class, self.name)
    }

    pub fn is_initialiser(&self) -> bool {
        self.name == "<clinit>"
    }

    /// The JVM remembers a failure to load a class, as it does one to initialise it.
    pub fn loads_class(&self) -> bool {
        self.name == "loadClass"
    }

    /// Whether nothing may be thrown or forced while this method is on the stack.
    pub fn must_finish(&self) -> bool {
        self.is_initialiser() || self.loads_class() || is_own_class(&self.class)
    }

    /// These expect any exception from the task. `BigInteger` runs its large products through them.
    pub fn only_runs_a_task(&self) -> bool {
        matches!(self.class.strip_prefix("java.util.concurrent."), Some("ForkJoinTask" | "RecursiveTask"))
            && matches!(self.name.as_str(), "invoke" | "doExec" | "exec")
    }

    pub fn at(&self, offset: i64) -> Option<Instruction<'_>> {
        Instruction::decode(&self.bytes, offset.try_into().ok()?)
    }

    pub fn returns_at(&self, offset: i64) -> bool {
        self.at(offset).is_some_and(|instruction| instruction.is_return())
    }

    pub fn throws_at(&self, offset: i64) -> bool {
        self.at(offset).is_some_and(|instruction| instruction.opcode == ATHROW)
    }

    pub fn is_in_handler(&self, offset: i64) -> bool {
        usize::try_from(offset).is_ok_and(|offset| self.normal_flow.get(offset) == Some(&false))
    }

    /// A `goto` counts as being where it leads back to.
    pub fn is_in_finally(&self, offset: i64) -> bool {
        usize::try_from(self.loops_to(offset).unwrap_or(offset)).is_ok_and(|offset| self.finally_blocks.contain(offset))
    }

    /// Where a `goto` leads, if that is backwards.
    pub fn loops_to(&self, offset: i64) -> Option<i64> {
        let head = *self.at(offset).filter(Instruction::is_goto)?.jump_targets().first()? as i64;
        (head <= offset).then_some(head)
    }

    /// Where a conditional branch leads, if it is the last way back to the head of a loop.
    pub fn closes_loop_at(&self, offset: i64) -> Option<i64> {
        let branch = self.at(offset)?;
        let &[head] = branch.jump_targets().as_slice() else { return None };
        let mut later = bytecode::instructions(&self.bytes).skip_while(|each| each.offset <= branch.offset);
        (head <= branch.offset && !later.any(|each| each.jump_targets().contains(&head))).then_some(head as i64)
    }

    pub fn handling(&self, handler: i64) -> Handling {
        let Some(first) = self.at(handler) else { return Handling::Reads };
        // A handler that keeps its exception on the operand stack could do anything with it.
        let Some(slot) = first.stored_reference() else { return Handling::Rethrows };
        let reached = bytecode::reachable(&self.bytes, first.offset);
        let mut handling = Handling::Drops;
        for load in bytecode::instructions(&self.bytes).filter(|each| each.loaded_reference() == Some(slot)) {
            if reached[load.offset] && !self.normal_flow[load.offset] {
                if self.throws_at(load.next_offset() as i64) {
                    return Handling::Rethrows;
                }
                handling = Handling::Reads;
            }
        }
        handling
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(class: &str, bytes: &[u8]) -> Code {
        Code::new(class.to_owned(), "m".to_owned(), bytes.to_vec())
    }

    #[test]
    fn tells_handlers_apart() {
        // return; then: astore_1, goto 0; astore_2, aload_2, areturn; astore 4, aload 4, athrow
        let code = code("a.B", &[0xb1, 0x4c, 0xa7, 0xff, 0xfe, 0x4d, 0x2c, 0xb0, 0x3a, 4, 0x19, 4, 0xbf]);
        assert_eq!([1, 5, 8].map(|at| code.handling(at)), [Handling::Drops, Handling::Reads, Handling::Rethrows]);
        assert_eq!([-1, 0, 1].map(|at| code.is_in_handler(at)), [false, false, true]);
        assert_eq!([1, 2].map(|at| code.loops_to(at)), [None, Some(0)]);
    }

    #[test]
    fn knows_whose_code_it_is() {
        let classes = ["javax.a.B", "java.util.regex.Pattern$Loop", "java.util.HashMap", "java.util.concurrent.Phaser"];
        assert_eq!(
            classes.map(|class| code(class, &[]).home),
            [Home::Program, Home::Program, Home::Jdk, Home::Delicate]
        );
    }
}
