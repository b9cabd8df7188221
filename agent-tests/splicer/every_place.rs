//! Asks for hooks throughout a class.

use std::collections::HashSet;

use earlyret::classfile::bytecode::{INVOKEDYNAMIC, INVOKESTATIC, instructions};
use earlyret::classfile::{CallMoment, Callee, ClassFile, Hook, Patch, Place, Reference};
use noak::reader::Class;
use noak::reader::cpool::{Index, Item};

use crate::second_reader::{self, Method};

const COMMON_METHODS: [&str; 4] = ["toString", "equals", "size", "next"];
const LINES_PER_METHOD: usize = 2;

pub struct Request {
    pub patches: Vec<Patch>,
    /// The classes that method references will need, by name.
    pub bridges: Vec<(String, Reference)>,
}

/// Every entry and exit, and each moment of every call of a common method. If `is_thorough`, also every other call,
/// every method reference and some lines. A hook's site is its place among all those of the class.
pub fn request(name: &str, bytes: &[u8], is_thorough: bool) -> Request {
    let (class, file) = (Class::new(bytes).unwrap(), ClassFile::parse(bytes).unwrap());
    let (mut request, mut sites) = (Request { patches: Vec::new(), bridges: Vec::new() }, 0..);
    for method in second_reader::methods(&class) {
        let mut places = Vec::new();
        let is_eligible = second_reader::is_eligible(&class, &method);
        if is_eligible {
            places.extend([Place::Entry, Place::Throw, Place::Around, Place::Checkpoints]);
            places.push(Place::Deadline { skips_catches: true });
            places.extend(instructions(method.bytecode).any(|it| it.is_return()).then_some(Place::Return));
        }
        if is_eligible && is_thorough {
            let lines = Vec::from_iter(second_reader::lines(&class, &method).into_iter().map(|(_, line)| line));
            let chosen =
                (1..=LINES_PER_METHOD).filter_map(|part| lines.get(lines.len() * part / (LINES_PER_METHOD + 1)));
            places.extend(
                chosen.map(|&line| Place::Line(file.line(&method.name, &method.descriptor, line).unwrap().line)),
            );
        }
        for callee in callees(&class, &method, |name| is_thorough || COMMON_METHODS.contains(&name)) {
            places.extend(CallMoment::ALL.map(|moment| Place::Call(callee.clone(), moment)));
        }
        for reference in if is_thorough { file.references(&method.name, &method.descriptor) } else { Vec::new() } {
            // A bridge cannot call what is private to the class or its nest.
            let is_in_nest = reference.callee.class.split('$').next() == name.split('$').next();
            if !(is_in_nest || reference.is_special || reference.is_serializable) {
                let known = request.bridges.iter().position(|(_, known)| *known == reference);
                let (bridge, callee) =
                    (format!("{name}$$Bridge{}", known.unwrap_or(request.bridges.len())), reference.callee.clone());
                request.bridges.extend(known.is_none().then(|| (bridge.clone(), reference)));
                places.push(Place::Reference { callee, bridge });
            }
        }
        let mut seen = HashSet::new();
        let hooks = places.iter().filter(|&place| seen.insert(place)).zip(&mut sites).map(|(place, site)| {
            let assigns = matches!(place, Place::Line(_)) || site % 4 == 0;
            Hook { place: place.clone(), site, assigns }
        });
        request.patches.push(Patch { hooks: hooks.collect(), name: method.name, descriptor: method.descriptor });
    }
    request
}

/// Each once.
pub fn callees<'a>(class: &Class<'a>, method: &Method<'a>, is_wanted: impl Fn(&str) -> bool) -> Vec<Callee> {
    let (pool, mut seen) = (class.pool(), HashSet::new());
    let invokes = instructions(method.bytecode).filter(|instruction| instruction.opcode != INVOKEDYNAMIC);
    let indexes = invokes.filter_map(|invoke| Some((invoke.pool_index()?, invoke.opcode == INVOKESTATIC)));
    let callee = |(index, is_static)| {
        let (owner, member) = match pool.get(Index::<Item>::new(index).unwrap()).unwrap() {
            Item::MethodRef(it) => (it.class, it.name_and_type),
            Item::InterfaceMethodRef(it) => (it.class, it.name_and_type),
            other => panic!("{} invokes {other:?}", method.name),
        };
        let member = pool.retrieve(member).unwrap();
        is_wanted(member.name.to_str()?).then(|| Callee {
            class: pool.retrieve(owner).unwrap().name.display().to_string().replace('/', "."),
            name: member.name.display().to_string(),
            descriptor: member.descriptor.display().to_string().parse().unwrap(),
            is_static,
        })
    };
    indexes.filter(|&index| seen.insert(index)).filter_map(callee).collect()
}
