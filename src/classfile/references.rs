//! Method references: finding them, and pointing them at a class that makes the call where hooks can reach it.

use super::bytecode::{INVOKEDYNAMIC, instructions};
use super::class::decode;
use super::code::NewAttribute;
use super::hook::CONSTRUCTOR;
use super::new_constants::NewConstants;
use super::pool::tag;
use super::reader::Reader;
use super::splice::Edit;
use super::{CallMoment, Callee, ClassFile, ClassWriter, Hook, Invoke, Patch, PatchError, Place, Refusal, splice};
use crate::signature::{JavaType, MethodDescriptor, OBJECT};

const BRIDGE_METHOD: &str = "call";
const REF_INVOKE_VIRTUAL: u8 = 5;
const REF_INVOKE_STATIC: u8 = 6;
const REF_INVOKE_SPECIAL: u8 = 7;
const REF_INVOKE_INTERFACE: u8 = 9;
/// Among the arguments of `LambdaMetafactory`'s two methods.
const IMPLEMENTATION: usize = 1;
const FLAGS: usize = 3;
const FLAG_SERIALIZABLE: i32 = 1;

/// The method behind a lambda or a method reference.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    pub callee: Callee,
    /// Whether the callee's class is an interface.
    pub is_interface: bool,
    /// Whether it is called as a private or a `super` method is. A constructor is not.
    pub is_special: bool,
    pub is_serializable: bool,
}

#[derive(Clone, PartialEq)]
struct Bootstrap {
    method: u16,
    arguments: Vec<u16>,
}

/// A class's `BootstrapMethods`, to which more can be added.
pub(super) struct Bootstraps<'a> {
    file: &'a ClassFile<'a>,
    entries: Vec<Bootstrap>,
    own_count: usize,
}

impl ClassFile<'_> {
    /// One for each `invokedynamic` of `LambdaMetafactory` in the method.
    pub fn references(&self, name: &str, descriptor: &str) -> Vec<Reference> {
        Bootstraps::of(self).references_in(self.bytecode(name, descriptor)).into_iter().map(|found| found.2).collect()
    }
}

impl<'a> Bootstraps<'a> {
    pub fn of(file: &'a ClassFile<'a>) -> Self {
        let entry = |reader: &mut Reader| Ok(Bootstrap { method: reader.u16()?, arguments: reader.list(Reader::u16)? });
        let entries = file.bootstrap_methods.as_ref().and_then(|table| Reader::new(table.body).list(entry).ok());
        let entries = entries.unwrap_or_default();
        Self { file, own_count: entries.len(), entries }
    }

    /// Each with its instruction's offset and constant.
    fn references_in(&self, code: &[u8]) -> Vec<(usize, u16, Reference)> {
        let dynamic = instructions(code).filter(|instruction| instruction.opcode == INVOKEDYNAMIC);
        dynamic.filter_map(|it| Some((it.offset, it.constant()?, self.reference(it.constant()?)?))).collect()
    }

    fn entry(&self, constant: u16) -> Option<&Bootstrap> {
        self.entries[..self.own_count].get(usize::from(self.file.pool.bootstrap_of(constant)?))
    }

    fn reference(&self, constant: u16) -> Option<Reference> {
        let (pool, Bootstrap { method, arguments }) = (&self.file.pool, self.entry(constant)?);
        let factory = pool.member(pool.method_handle(*method)?.1)?;
        let (kind, index) = pool.method_handle(*arguments.get(IMPLEMENTATION)?)?;
        if factory.class != b"java/lang/invoke/LambdaMetafactory"
            || !(REF_INVOKE_VIRTUAL..=REF_INVOKE_INTERFACE).contains(&kind)
        {
            return None;
        }
        let member = pool.member(index)?;
        let flags = arguments.get(FLAGS).and_then(|&flags| pool.integer(flags)).unwrap_or(0);
        Some(Reference {
            callee: Callee {
                class: decode(member.class).replace('/', "."),
                name: decode(member.name),
                descriptor: decode(member.descriptor).parse().ok()?,
                is_static: kind == REF_INVOKE_STATIC,
            },
            is_interface: pool.tag(index) == Some(tag::INTERFACE_METHOD),
            is_special: kind == REF_INVOKE_SPECIAL,
            is_serializable: flags & FLAG_SERIALIZABLE != 0,
        })
    }

    /// Changes the references to `callee` in `changed`, a copy of the code.
    pub fn redirect(
        &mut self,
        code: &[u8],
        changed: &mut [u8],
        (callee, bridge): (&Callee, &str),
        constants: &mut NewConstants,
    ) -> Result<(), Refusal> {
        let (bridge, descriptor) = (bridge.replace('/', "."), bridge_descriptor(callee));
        let (mut changes, mut is_there_already) = (Vec::new(), false);
        let mut entries = self.entries.clone();
        for (offset, constant, reference) in self.references_in(code) {
            is_there_already |= reference.callee.class == bridge;
            if reference.callee != *callee || reference.is_serializable || reference.is_special {
                continue;
            }
            let mut entry = self.entry(constant).ok_or(Refusal::OddShape)?.clone();
            let call = constants.member(tag::METHOD, &JavaType::class(&bridge), BRIDGE_METHOD, &descriptor.text())?;
            entry.arguments[IMPLEMENTATION] = constants.method_handle(REF_INVOKE_STATIC, call)?;
            let known = entries.iter().position(|known| *known == entry);
            let index = known.unwrap_or(entries.len());
            entries.extend(known.is_none().then_some(entry));
            u16::try_from(entries.len()).map_err(|_| Refusal::PoolFull)?;

            // A captured receiver may be of a subclass, but what is captured for a static method must match exactly.
            let (name, site) = self.file.pool.name_and_type_of(constant).ok_or(Refusal::OddShape)?;
            let mut site: MethodDescriptor = decode(site).parse().map_err(|_| Refusal::OddShape)?;
            site.parameters.iter_mut().zip(&descriptor.parameters).for_each(|(it, exact)| it.clone_from(exact));
            changes.push((offset, constants.invoke_dynamic(index as u16, &decode(name), &site.text())?));
        }
        if changes.is_empty() && !is_there_already {
            return Err(Refusal::NoSuchPlace);
        }
        self.entries = entries;
        for (offset, constant) in changes {
            changed[offset + 1..][..2].copy_from_slice(&constant.to_be_bytes());
        }
        Ok(())
    }

    pub fn edit(&self) -> Option<Edit> {
        let attribute = self.file.bootstrap_methods.as_ref().filter(|_| self.entries.len() > self.own_count)?;
        let mut words = vec![self.entries.len() as u16];
        for Bootstrap { method, arguments } in &self.entries {
            words.extend([*method, arguments.len() as u16].iter().chain(arguments));
        }
        let (body, mut bytes) = (Vec::from_iter(words.into_iter().flat_map(u16::to_be_bytes)), Vec::new());
        NewAttribute { name_index: attribute.name_index, body: body.into() }.write(&mut bytes).ok()?;
        Some(Edit { span: attribute.span.clone(), bytes })
    }
}

fn bridge_descriptor(callee: &Callee) -> MethodDescriptor {
    let mut descriptor = callee.descriptor.clone();
    if callee.name == CONSTRUCTOR {
        descriptor.returns = callee.owner();
    } else if !callee.is_static {
        descriptor.parameters.insert(0, callee.owner());
    }
    descriptor
}

/// A class whose static method `call` makes the reference's call, with the hooks before it, on return and on throw.
pub fn bridge(
    class_name: &str,
    hook_class: &str,
    reference: &Reference,
    sites: [i64; CallMoment::ALL.len()],
) -> Result<Vec<u8>, PatchError> {
    let Reference { callee, is_interface, is_special, .. } = reference;
    if *is_special {
        return Err(Refusal::SpecialReference.into());
    }
    let how = match (callee.is_static, is_interface) {
        _ if callee.name == CONSTRUCTOR => Invoke::Special,
        (true, true) => Invoke::InterfaceStatic,
        (true, false) => Invoke::Static,
        (false, true) => Invoke::Interface,
        (false, false) => Invoke::Virtual,
    };
    let descriptor = bridge_descriptor(callee);
    if descriptor.parameters.iter().map(|it| usize::from(it.slots())).sum::<usize>() > u8::MAX.into() {
        return Err(Refusal::TooLarge.into());
    }
    let mut class = ClassWriter::new(JavaType::class(class_name), JavaType::class(OBJECT), Vec::new());
    class.static_method(BRIDGE_METHOD, &descriptor, |mut code| {
        if how == Invoke::Special {
            code.begin_new(&callee.owner());
        }
        (0..descriptor.parameters.len()).for_each(|index| code.load(code.parameter(index)));
        code.invoke(how, &callee.owner(), &callee.name, &callee.descriptor);
        code.return_as(&descriptor.returns);
        Ok::<_, Refusal>(code)
    })?;

    let moments = CallMoment::ALL.into_iter().zip(sites);
    let hook = |(moment, site)| Hook { place: Place::Call(callee.clone(), moment), site, assigns: true };
    let patch = Patch { name: BRIDGE_METHOD.into(), descriptor: descriptor.text(), hooks: moments.map(hook).collect() };
    let spliced = splice(&class.finish()?, hook_class, &[patch])?;
    spliced.refused.first().map_or(Ok(spliced.bytes), |&(_, refusal)| Err(refusal.into()))
}
