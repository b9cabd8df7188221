use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::test_support::{damaged, seeded};

const FRAGMENTS: &[&str] =
    &["", "(", ")", "[", "L", ";", "V", "I", "T", "<", ">", ".", "/", "*", "+", "-", "^", ":", "é"];

fn array(element: JavaType) -> JavaType {
    JavaType::array_of(element)
}

fn plain(class: &str) -> GenericType {
    GenericType::Parameterized(class.to_owned(), Vec::new())
}

#[test]
fn a_descriptor_gives_its_types() {
    let parsed: MethodDescriptor = "(J[[La/B$C;La/odd)name;)V".parse().unwrap();
    let long = JavaType::Primitive(Primitive::Long);
    assert_eq!(parsed.parameters, [long, array(array(JavaType::class("a.B$C"))), JavaType::class("a.odd)name")]);
    assert_eq!(parsed.returns, JavaType::Void);
}

#[test]
fn malformed_descriptors_are_refused() {
    for text in ["", "(", "()", "I", "(V)V", "()[V", "(L;)V", "(La/B)V", "()II", "(é)V", "()La/B;;", "([)V"] {
        assert!(text.parse::<MethodDescriptor>().is_err(), "{text}");
    }
}

#[test]
fn an_array_has_at_most_255_dimensions() {
    assert!(format!("{}I", "[".repeat(255)).parse::<JavaType>().is_ok());
    assert!(format!("{}I", "[".repeat(256)).parse::<JavaType>().is_err());
}

#[test]
fn a_generic_signature_gives_its_type_arguments() {
    let parsed = GenericMethod::parse("<T:La/Bound;>([TT;La/Outer<TT;>.Inner<*>;)La/Map<+La/K;-La/V;>;^La/E;").unwrap();
    let unknown = GenericType::Erased(JavaType::class(OBJECT));
    assert_eq!(
        parsed.parameters,
        [
            GenericType::Array(Box::new(GenericType::Variable("T".to_owned()))),
            GenericType::Parameterized("a.Outer$Inner".to_owned(), vec![unknown]),
        ]
    );
    let arguments = vec![plain("a.K"), GenericType::Super(plain("a.V").into())];
    assert_eq!(parsed.returns, GenericType::Parameterized("a.Map".to_owned(), arguments));
}

#[test]
fn a_class_signature_gives_its_variables_and_supertypes() {
    let parsed = GenericClass::parse("<K::La/I<TK;>;:La/J;V:La/B;>La/Base;La/Map<TV;>;").unwrap();
    let map = GenericType::Parameterized("a.Map".to_owned(), vec![GenericType::Variable("V".to_owned())]);
    assert_eq!(
        parsed,
        GenericClass { variables: vec!["K".into(), "V".into()], supertypes: vec![plain("a.Base"), map] }
    );
}

#[test]
fn absurd_nesting_in_a_signature_does_not_overflow_the_stack() {
    for level in ["[", "+", "La<"] {
        assert_eq!(GenericMethod::parse(&format!("(){}I", level.repeat(100_000))), None);
    }
}

fn field_type() -> impl Strategy<Value = JavaType> {
    let element = prop_oneof![
        select(&Primitive::ALL[..]).prop_map(JavaType::Primitive),
        "([a-zé]{1,3}\\.){0,2}[A-Z$]{1,3}".prop_map(JavaType::Class)
    ];
    (element, 0..3).prop_map(|(element, dimensions)| (0..dimensions).fold(element, |inner, _| array(inner)))
}

fn descriptor() -> impl Strategy<Value = MethodDescriptor> {
    (prop::collection::vec(field_type(), 0..4), prop_oneof![Just(JavaType::Void), field_type()])
        .prop_map(|(parameters, returns)| MethodDescriptor { parameters, returns })
}

/// A signature, with the type that it stands for.
fn generic_type() -> impl Strategy<Value = (String, GenericType)> {
    let leaf = "[A-Zé]{1,2}".prop_map(|name| (format!("T{name};"), GenericType::Variable(name)));
    leaf.prop_recursive(3, 8, 3, |inner| {
        let array = inner.clone().prop_map(|(text, element)| (format!("[{text}"), GenericType::Array(element.into())));
        let class = prop::collection::vec(inner, 1..3).prop_map(|arguments| {
            let (text, arguments): (String, _) = arguments.into_iter().unzip();
            (format!("La/B<{text}>;"), GenericType::Parameterized("a.B".to_owned(), arguments))
        });
        prop_oneof![array, class]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_descriptor_parses_back(descriptor in descriptor()) {
        prop_assert_eq!(descriptor.to_string().parse(), Ok(descriptor));
    }

    #[test]
    fn a_damaged_descriptor_is_refused_or_prints_as_it_was(
        text in damaged(descriptor().prop_map(|valid| valid.to_string()), FRAGMENTS)
    ) {
        if let Ok(parsed) = text.parse::<MethodDescriptor>() {
            prop_assert_eq!(parsed.to_string(), text.replace('.', "/"));
        }
    }

    #[test]
    fn a_descriptor_is_a_signature_that_erases_to_itself(descriptor in descriptor()) {
        let generic = GenericMethod::parse(&descriptor.to_string()).unwrap();
        let parameters = generic.parameters.iter().map(GenericType::erasure).collect();
        prop_assert_eq!(MethodDescriptor { parameters, returns: generic.returns.erasure() }, descriptor);
    }

    #[test]
    fn a_written_signature_parses_back((text, generic) in generic_type()) {
        let expected = GenericMethod { parameters: vec![generic.clone()], returns: generic };
        prop_assert_eq!(GenericMethod::parse(&format!("({text}){text}")), Some(expected));
    }

    #[test]
    fn a_damaged_signature_causes_no_panic(
        text in damaged(generic_type().prop_map(|(text, _)| format!("<T:La;>({text}I){text}")), FRAGMENTS)
    ) {
        GenericMethod::parse(&text);
        GenericClass::parse(&text);
    }
}
