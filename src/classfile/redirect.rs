//! Sends a class's uses of a method or a field to a static method of another class.
//!
//! Each instruction is replaced by one of the same length and the same effect on the stack, so nothing moves.

use std::iter;

use super::bytecode::{self, GETFIELD, INVOKESTATIC, INVOKEVIRTUAL};
use super::new_constants::NewConstants;
use super::pool::tag;
use super::reader::Reader;
use super::splice::{Edit, apply};
use super::{ClassFile, ClassFileError, ConstantPool, Member, PatchError};
use crate::signature::JavaType;

/// Where the count of constants lies in a class file.
const POOL_START: usize = 8;
/// A method handle's kind (JVMS 5.4.3.5).
const REF_INVOKE_STATIC: u8 = 6;

#[derive(Debug)]
pub struct Redirect {
    /// An internal name.
    pub class: &'static str,
    pub name: &'static str,
    pub descriptor: &'static str,
    /// The name and the descriptor of the static method that takes its place. A receiver becomes its first parameter.
    pub stand_in: (&'static str, &'static str),
}

#[derive(Debug)]
pub struct Redirected {
    pub bytes: Vec<u8>,
    /// A serializable method reference was left as it is, since the class would not deserialize a changed one.
    pub kept_reference: bool,
}

impl Redirect {
    pub fn applies_to(&self, member: Member) -> bool {
        [member.class, member.name, member.descriptor] == [self.class, self.name, self.descriptor].map(str::as_bytes)
    }
}

/// A constant pool that is searched where it lies, which is quick enough for every class that loads.
#[derive(Clone, Copy)]
pub struct RawPool<'a> {
    count: u16,
    /// From the first entry on.
    bytes: &'a [u8],
}

struct Constant<'a> {
    index: u16,
    tag: u8,
    body: &'a [u8],
    /// Where its body ends in the pool's bytes.
    end: usize,
}

impl<'a> RawPool<'a> {
    /// Takes the count and the bytes as JVMTI's `GetConstantPool` gives them.
    pub fn new(count: u16, bytes: &'a [u8]) -> Self {
        Self { count, bytes }
    }

    pub fn of_class(class: &'a [u8]) -> Option<Self> {
        let (count, bytes) = class.get(POOL_START..)?.split_first_chunk()?;
        Some(Self::new(u16::from_be_bytes(*count), bytes))
    }

    /// The internal name of the class, if this is the pool of a class file.
    pub fn own_name(self) -> Option<&'a [u8]> {
        let this_class = index_at(self.bytes, self.constants().last()?.end + size_of::<u16>())?;
        let body = |index| self.constants().find(|constant| constant.index == index).map(|constant| constant.body);
        body(index_at(body(this_class)?, 0)?)
    }

    /// Whether a class with this pool might use one of the members.
    pub fn names_any(self, redirects: &[Redirect]) -> bool {
        self.texts().any(|(_, text)| redirects.iter().any(|redirect| redirect.name.as_bytes() == text))
    }

    pub fn has_text(self, wanted: &str) -> bool {
        self.texts().any(|(_, text)| text == wanted.as_bytes())
    }

    pub fn has_string_literal(self, wanted: &str) -> bool {
        let is_literal =
            |index| self.constants().any(|it| it.tag == tag::STRING && index_at(it.body, 0) == Some(index));
        // Compilers write each text once, and looking at every copy could take quadratic time.
        self.texts().find(|(_, text)| *text == wanted.as_bytes()).is_some_and(|(index, _)| is_literal(index))
    }

    /// The constants that name one of the members, in the order of their indexes.
    pub fn references(self, redirects: &[Redirect]) -> Result<Vec<(u16, &Redirect)>, ClassFileError> {
        let pool = ConstantPool::parse(self.count, self.bytes)?;
        let redirect_of = |member| redirects.iter().find(|redirect| redirect.applies_to(member));
        Ok((1..self.count).filter_map(|index| Some((index, redirect_of(pool.member(index)?)?))).collect())
    }

    fn texts(self) -> impl Iterator<Item = (u16, &'a [u8])> {
        self.constants().filter(|constant| constant.tag == tag::UTF8).map(|constant| (constant.index, constant.body))
    }

    /// Ends early where the pool is damaged.
    fn constants(self) -> impl Iterator<Item = Constant<'a>> {
        let (mut reader, mut next) = (Reader::new(self.bytes), 1_u16);
        iter::from_fn(move || {
            let (index, tag) = (Some(next).filter(|&next| next < self.count)?, reader.u8().ok()?);
            let body = if tag == tag::UTF8 { reader.table(1) } else { reader.take(tag::fixed_length(tag).ok()?) };
            next = next.saturating_add(if matches!(tag, tag::LONG | tag::DOUBLE) { 2 } else { 1 });
            Some(Constant { index, tag, body: body.ok()?, end: reader.position() })
        })
    }
}

fn index_at(bytes: &[u8], offset: usize) -> Option<u16> {
    bytes.get(offset..)?.first_chunk().copied().map(u16::from_be_bytes)
}

/// Each call and each read of an instance field in the code: its offset, and the constant that it names.
pub fn uses_in(code: &[u8]) -> impl Iterator<Item = (usize, u16)> {
    let uses = bytecode::instructions(code).filter(|it| matches!(it.opcode, GETFIELD | INVOKEVIRTUAL | INVOKESTATIC));
    uses.filter_map(|instruction| Some((instruction.offset, index_at(code, instruction.offset + 1)?)))
}

/// Redirects the class's instructions and method references to the class `to`. `None` if it names no such member.
pub fn redirect(class: &[u8], redirects: &[Redirect], to: &JavaType) -> Result<Option<Redirected>, PatchError> {
    let pool = RawPool::of_class(class).ok_or(ClassFileError::Truncated)?;
    let references = pool.references(redirects)?;
    if references.is_empty() {
        return Ok(None);
    }
    let file = ClassFile::parse(class)?;
    let mut constants = NewConstants::after(file.pool_count);
    let mut stand_ins = Vec::new();
    for (_, Redirect { stand_in: (name, descriptor), .. }) in &references {
        stand_ins.push(constants.member(tag::METHOD, to, name, descriptor)?.to_be_bytes());
    }
    let position_of = |index| references.binary_search_by_key(&index, |(index, _)| *index).ok();

    let mut edits = Vec::new();
    for attribute in file.methods.iter().filter_map(|method| method.attribute(b"Code")) {
        let mut reader = Reader::new(attribute.body);
        let (_stack_and_locals, code) = (reader.u32()?, reader.block()?);
        let code_start = attribute.span.end - attribute.body.len() + reader.position() - code.len();
        for (offset, position) in uses_in(code).filter_map(|(offset, index)| Some((offset, position_of(index)?))) {
            let bytes = [&[INVOKESTATIC], &stand_ins[position][..]].concat();
            edits.push(Edit { span: code_start + offset..code_start + offset + bytes.len(), bytes });
        }
    }

    // That method compares the name of the reference's class and method with literals.
    let deserializes = pool.has_text("$deserializeLambda$");
    let serializable: Vec<_> = redirects.iter().filter(|it| deserializes && pool.has_string_literal(it.name)).collect();
    let mut kept_reference = false;
    for handle in pool.constants().filter(|it| it.tag == tag::METHOD_HANDLE && it.body[0] == REF_INVOKE_STATIC) {
        let Some(position) = index_at(handle.body, 1).and_then(position_of) else { continue };
        if serializable.iter().any(|redirect| redirect.name == references[position].1.name) {
            kept_reference = true;
        } else {
            let end = POOL_START + size_of::<u16>() + handle.end;
            edits.push(Edit { span: end - size_of::<u16>()..end, bytes: stand_ins[position].into() });
        }
    }
    Ok(Some(Redirected { bytes: apply(class, &file, &constants, edits), kept_reference }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::test_support::seeded;

    const CLASS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hook/java/lang/Earlyret0Clock.class"));
    const REDIRECTS: &[Redirect] =
        &[Redirect { class: "java/lang/System", name: "currentTimeMillis", descriptor: "()J", stand_in: ("m", "()J") }];

    fn redirected(class: &[u8]) -> Result<Option<Redirected>, PatchError> {
        redirect(class, REDIRECTS, &JavaType::class("a.B"))
    }

    #[test]
    fn a_call_goes_to_the_stand_in_and_the_rest_stays() {
        let callees = |class| {
            let file = ClassFile::parse(class).unwrap();
            let members = uses_in(file.bytecode("currentTimeMillis", "()J")).filter_map(|(_, it)| file.pool.member(it));
            members.map(|member| [member.class, member.name].join(&b'.').escape_ascii().to_string()).collect::<Vec<_>>()
        };
        let changed = redirected(CLASS).unwrap().unwrap().bytes;
        let expected = callees(CLASS).join(" ").replace("java/lang/System.currentTimeMillis", "a/B.m");
        assert!(expected.contains("a/B.m"));
        assert_eq!(callees(&changed).join(" "), expected);
        assert_eq!(RawPool::of_class(&changed).unwrap().own_name(), Some(&b"java/lang/Earlyret0Clock"[..]));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn damage_gives_an_error_or_a_class_that_still_parses(
            changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
        ) {
            let mut class = CLASS.to_vec();
            changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut class) = byte);
            RawPool::of_class(&class).unwrap().own_name();
            if let Ok(Some(Redirected { bytes, .. })) = redirected(&class) {
                prop_assert!(ClassFile::parse(&bytes).is_ok());
            }
        }
    }
}
