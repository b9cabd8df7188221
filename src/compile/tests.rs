//! The compiler without a JVM, judged by noak's reader. What its code computes is tested against javac's, in
//! `agent-tests/tests/differential`.

use std::convert::Infallible;

use noak::reader::attributes::Code;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::rule::{Comparison, Glob};
use crate::signature::{Primitive, Scalar};
use crate::test_support::seeded;

/// A symbol says only whether bytecode may name it.
struct Open;

type Expr = TypedExpr<Open>;

impl Symbols for Open {
    type Class = bool;
    type Field = bool;
    type Method = bool;
}

impl Linker<Open> for Open {
    type Error = Infallible;

    fn class(&mut self, &is_open: &bool, may_name: bool) -> Result<ClassLink, Infallible> {
        Ok(if is_open && may_name { ClassLink::Named(JavaType::class("a.B")) } else { ClassLink::Constant(0) })
    }

    fn field(&mut self, &is_open: &bool, may_name: bool) -> Result<FieldLink, Infallible> {
        let (owner, field_type) = (JavaType::class("a.B"), JavaType::class("a.B"));
        let named = FieldLink::Named { owner, name: "field".to_owned(), field_type };
        Ok(if is_open && may_name { named } else { FieldLink::Offset { owner: 0, offset: 12, primitive: None } })
    }

    fn written_field(&mut self, is_open: &bool, may_name: bool) -> Result<FieldLink, Infallible> {
        self.field(is_open, may_name)
    }

    fn method(&mut self, &is_open: &bool, may_name: bool) -> Result<MethodLink, Infallible> {
        let (owner, descriptor) = (JavaType::class("a.B"), "(La/B;)La/B;".parse().unwrap());
        let named = MethodLink::Named {
            owner,
            is_in_interface: false,
            has_receiver: false,
            name: "method".to_owned(),
            descriptor,
        };
        Ok(if is_open && may_name {
            named
        } else {
            MethodLink::Native { owner: 0, id: 1, has_receiver: false, returns: None }
        })
    }

    fn require_stack(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn constant(&mut self, _: Constant<Open>) -> Result<i32, Infallible> {
        Ok(0)
    }

    fn prepare_box(&mut self, _: Primitive) -> Result<(), Infallible> {
        Ok(())
    }
}

/// For an instance method whose even arguments are objects, and whose odd ones are ints.
fn compiled(value: Expr, condition: Option<Expr>) -> Result<Compiled, CompileError<Infallible>> {
    let source = Source {
        descriptor: &"(La/B;ILa/B;ILa/B;ILa/B;I)Ljava/lang/Object;".parse().unwrap(),
        is_static: false,
        effect: &Effect::Return(value),
        condition: condition.as_ref(),
        clauses: &Clauses::default(),
        statements: &[],
        real_call: None,
        coverage: Coverage { may_be_handed_on: true, ..Coverage::default() },
    };
    let hook = HookNames { prefix: "a.Hook".to_owned(), hidden: JavaType::class("a.Hidden") };
    compile(&source, JavaType::class("a.Rule"), &hook, &mut Open)
}

/// The length of each method's code, once all of its instructions have been read.
fn code_lengths(class: &[u8]) -> Vec<u32> {
    let class = noak::reader::Class::new(class).unwrap();
    let length = |method: noak::reader::Method| {
        let attribute = method.attributes().into_iter().next().unwrap().unwrap();
        let code: Code = attribute.read_content(class.pool()).unwrap().try_into().unwrap();
        code.raw_instructions().map(|instruction| instruction.unwrap().0.as_u32() + 1).max().unwrap()
    };
    class.methods().into_iter().map(Result::unwrap).map(length).collect()
}

fn equals(argument: usize, value: i32) -> Expr {
    let how = Compared::Primitives { promoted: Primitive::Int, boxes: [None; 2] };
    Expr::Compare([Expr::Argument(argument), Expr::Scalar(Scalar::Int(value))].into(), Comparison::Equal, how)
}

/// Builds a tree from a row of choices, and notes what it reads.
struct Generator<I> {
    choices: I,
    reads: Reads,
}

impl<I: Iterator<Item = u8>> Generator<I> {
    fn below(&mut self, limit: u8) -> u8 {
        self.choices.next().unwrap_or(0) % limit
    }

    fn argument(&mut self, parity: u8) -> usize {
        let index = usize::from(2 * self.below(4) + parity);
        self.reads.arguments.insert(index);
        index
    }

    fn several(&mut self, one: fn(&mut Self) -> Expr) -> Vec<Expr> {
        (0..2 + self.below(2)).map(|_| one(self)).collect()
    }

    fn object(&mut self) -> Expr {
        let is_open = self.below(2) == 0;
        match self.below(14) {
            0 => Expr::Null,
            1 => Expr::Argument(self.argument(0)),
            2 => {
                self.reads.receiver = true;
                Expr::Receiver
            }
            3 => Expr::Static(is_open),
            4 => Expr::Field(self.object().into(), is_open),
            5 => Expr::Call(is_open, vec![self.object()]),
            6 => Expr::Cast(self.object().into(), is_open),
            7 => Expr::Array(Element::Class(is_open), self.several(Self::object)),
            8 => Expr::Conditional([self.condition(), self.object(), self.object()].into()),
            9 => Expr::Concatenate(self.several(Self::object)),
            10 => Expr::Index([self.object(), Expr::Argument(self.argument(1))].into(), None),
            11 => Expr::Populate(vec![is_open], vec![self.object(), self.object()]),
            12 => Expr::InTurn(self.several(Self::object)),
            _ => Expr::Box(self.condition().into()),
        }
    }

    fn condition(&mut self) -> Expr {
        match self.below(9) {
            0 => equals(self.argument(1), 7),
            1 => Expr::Any(self.several(Self::condition)),
            2 => Expr::All(self.several(Self::condition)),
            3 => Expr::Not(self.condition().into()),
            4 => Expr::Matches(self.object().into(), Glob::new("a?*")),
            5 => Expr::HasElement([self.object(), self.object()].into()),
            6 => Expr::UnlessNull(self.condition().into()),
            7 => Expr::InstanceOf(self.object().into(), self.below(2) == 0),
            _ => Expr::Compare([self.object(), self.object()].into(), Comparison::Less, Compared::Objects),
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_tree_gives_a_readable_class_and_tells_what_it_reads(choices in vec(any::<u8>(), 0..200)) {
        let mut generator = Generator { choices: choices.into_iter(), reads: Reads::default() };
        let compiled = compiled(generator.object(), Some(generator.condition())).unwrap();
        prop_assert!(code_lengths(&compiled.bytes).len() >= 6);
        prop_assert_eq!(compiled.reads, generator.reads);
    }
}

#[test]
fn long_lists_stay_in_methods_that_the_jit_compiles() {
    let elements = (0..20_000).map(|value| Expr::Scalar(Scalar::Int(value))).collect();
    let condition = Expr::Any((0..20_000).map(|value| equals(1, value)).collect());
    let compiled = compiled(Expr::Array(Element::Primitive(Primitive::Int), elements), Some(condition)).unwrap();
    assert!(code_lengths(&compiled.bytes).into_iter().all(|length| length < 8000));
}

#[test]
fn more_constants_than_a_pool_holds_still_compile() {
    let kinds: [fn(i32) -> Expr; 3] = [
        |value| Expr::Box(Expr::Scalar(Scalar::Double(value.into())).into()),
        |value| Expr::Box(Expr::Scalar(Scalar::Int(-value)).into()),
        |value| Expr::Text(value.to_string().encode_utf16().collect()),
    ];
    let elements = (100_000..170_000).flat_map(|value| kinds.map(|kind| kind(value))).collect();
    let compiled = compiled(Expr::Collection(CollectionKind::List, elements), None).unwrap();
    assert!(code_lengths(&compiled.bytes).into_iter().all(|length| length < 8000));
}
