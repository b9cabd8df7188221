//! What the JVM says of some classes, asked once however many rules need it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::Language;
use crate::classfile::bytecode::{self, IFNULL, Instruction, LDC2_W, NOP};
use crate::classfile::{ClassFile, ConstantPool};
use crate::compile::is_own_class;
use crate::jvm::{Class, Env, JvmResult, Method, Modifiers};
use crate::rule::Target;

/// A method and the class that declares it.
#[derive(Clone)]
pub struct Member<'e> {
    pub owner: Rc<Entry<'e>>,
    pub method: Method,
}

/// A linked class.
pub struct Entry<'e> {
    pub class: Class<'e>,
    pub name: String,
    pub methods: Vec<Method>,
    by_name: HashMap<String, Vec<usize>>,
    /// Without the class itself.
    supertypes: OnceCell<Vec<Rc<Entry<'e>>>>,
    pool: OnceCell<(u16, Vec<u8>)>,
    class_file: OnceCell<Option<Vec<u8>>>,
    language: OnceCell<Language>,
}

#[derive(Default)]
pub struct Catalog<'e>(RefCell<HashMap<String, Vec<Rc<Entry<'e>>>>>);

impl<'e> Catalog<'e> {
    /// Links the class if need be.
    pub fn entry(&self, class: &Class<'e>) -> JvmResult<Rc<Entry<'e>>> {
        let name = class.name()?;
        if let Some(known) = self.0.borrow().get(&name).into_iter().flatten().find(|known| known.class.is(class)) {
            return Ok(known.clone());
        }
        // Each entry keeps a local reference, and there may be any number.
        class.env().with_room(0);
        class.link()?;
        let mut methods: Vec<Method> =
            class.methods()?.into_iter().map(|id| id.describe(class.env())).collect::<JvmResult<_>>()?;
        methods.retain(|method| !is_overpass(method, class.env()));
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, method) in methods.iter().enumerate() {
            by_name.entry(method.name.clone()).or_default().push(index);
        }
        let entry = Rc::new(Entry {
            class: class.clone(),
            name: name.clone(),
            methods,
            by_name,
            supertypes: OnceCell::new(),
            pool: OnceCell::new(),
            class_file: OnceCell::new(),
            language: OnceCell::new(),
        });
        self.0.borrow_mut().entry(name).or_default().push(entry.clone());
        Ok(entry)
    }

    /// Those that it has been asked about, from any loader.
    pub fn entries_named(&self, name: &str) -> Vec<Rc<Entry<'e>>> {
        self.0.borrow().get(name).cloned().unwrap_or_default()
    }

    /// The class, its superclasses, then their interfaces.
    pub fn hierarchy(&self, entry: &Rc<Entry<'e>>) -> JvmResult<Vec<Rc<Entry<'e>>>> {
        if entry.supertypes.get().is_none() {
            let above =
                entry.class.supertypes()?.iter().skip(1).map(|each| self.entry(each)).collect::<JvmResult<_>>()?;
            entry.supertypes.get_or_init(|| above);
        }
        Ok([entry].into_iter().chain(entry.supertypes.get().into_iter().flatten()).cloned().collect())
    }
}

/// JDK 8 lists the bridges that it makes up itself to throw AbstractMethodError. They are in no class file.
fn is_overpass(method: &Method, env: Env) -> bool {
    let only_throws = |code: Vec<u8>| bytecode::instructions(&code).all(|instruction| !instruction.is_return());
    method.modifiers.has(Modifiers::BRIDGE) && method.id.bytecodes(env).is_ok_and(only_throws)
}

impl<'e> Entry<'e> {
    pub fn members(self: &Rc<Self>) -> impl Iterator<Item = Member<'e>> {
        self.methods.iter().map(|method| Member { owner: self.clone(), method: method.clone() })
    }

    pub fn members_named(self: &Rc<Self>, name: &str) -> Vec<Member<'e>> {
        let indices = self.by_name.get(name).into_iter().flatten();
        indices.map(|&index| Member { owner: self.clone(), method: self.methods[index].clone() }).collect()
    }

    pub fn is_interface(&self) -> JvmResult<bool> {
        Ok(self.class.modifiers()?.has(Modifiers::INTERFACE))
    }

    pub fn package(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(package, _)| package)
    }

    /// `None` if the pool holds a kind of constant that is newer than this code.
    pub fn pool(&self) -> JvmResult<Option<(u16, ConstantPool<'_>)>> {
        if self.pool.get().is_none() {
            let pool = self.class.constant_pool()?;
            self.pool.get_or_init(|| pool);
        }
        Ok(self.pool.get().and_then(|(count, bytes)| Some((*count, ConstantPool::parse(*count, bytes).ok()?))))
    }

    pub fn language(&self) -> JvmResult<Language> {
        if let Some(&known) = self.language.get() {
            return Ok(known);
        }
        let pool = if self.name.starts_with("java.") { None } else { self.pool()? };
        Ok(*self.language.get_or_init(|| pool.map_or(Language::Java, |(_, pool)| Language::of(&pool))))
    }

    /// `None` for a generated class, which has no file.
    pub fn class_file(&self) -> Option<ClassFile<'_>> {
        ClassFile::parse(self.class_file.get_or_init(|| self.class.class_file().ok().flatten()).as_ref()?).ok()
    }
}

impl Member<'_> {
    pub fn has(&self, flag: Modifiers) -> bool {
        self.method.modifiers.has(flag)
    }

    pub fn is_inheritable(&self) -> bool {
        !self.has(Modifiers::STATIC) && !self.has(Modifiers::PRIVATE) && !self.method.name.starts_with('<')
    }

    /// False for a method that only throws, or loops for ever.
    pub fn can_return(&self) -> JvmResult<bool> {
        let code = self.method.id.bytecodes(self.owner.class.env())?;
        Ok(self.own_instructions(&code)?.iter().any(Instruction::is_return))
    }

    /// The instructions of the method's code, without what a rule or a watch has put in front of it.
    pub fn own_instructions<'c>(&self, code: &'c [u8]) -> JvmResult<Vec<Instruction<'c>>> {
        let mut all: Vec<_> = bytecode::instructions(code).collect();
        while let Some(first) = all.iter().position(|each| each.opcode != NOP)
            && let [Instruction { opcode: LDC2_W, .. }, call, rest @ ..] = &all[first..]
            && let Some((_, pool)) = self.owner.pool()?
            && let Some(called) = call.pool_index().and_then(|index| pool.member(index))
            && is_own_class(&String::from_utf8_lossy(called.class).replace('/', "."))
            && let Some(taker) = rest.iter().find(|each| each.opcode == IFNULL || each.stored_reference().is_some())
        {
            // A prologue jumps to its end if it gets no answer, and a watch ends with storing what it gets.
            let last_of_hook = taker.jump_targets().first().map_or(taker.offset, |&end| end.max(taker.offset));
            all.retain(|each| each.offset > last_of_hook);
        }
        Ok(all)
    }

    /// As the report has it: `a.B$C.m(I)J`.
    pub fn label(&self) -> String {
        format!("{}.{}{}", self.owner.name, self.method.name, self.method.descriptor)
    }

    /// As a person would write it in a rule: `a.B$C.m(int)`.
    pub fn target(&self) -> String {
        let parameters: Vec<_> = self.method.descriptor.parameters.iter().map(ToString::to_string).collect();
        format!("{}.{}({})", self.owner.name, Target::written_method(&self.method.name), parameters.join(", "))
    }

    /// One for each parameter.
    pub fn parameter_names(&self) -> Vec<Option<String>> {
        let count = self.method.descriptor.parameters.len();
        let file = if count == 0 { None } else { self.owner.class_file() };
        let descriptor = self.method.descriptor.to_string();
        let mut names = file.map(|file| file.parameter_names(&self.method.name, &descriptor)).unwrap_or_default();
        names.resize(count, None);
        names
    }
}
