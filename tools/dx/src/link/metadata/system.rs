//! Reads the `dalvik.annotation` annotations, which stand for a class file's attributes.

use dexfmt::Visibility;
use dexfmt::model::{Annotation, Str, Type, Value};

/// The attribute that an annotation stands for, such as `Signature`.
pub fn attribute(annotation: &Annotation) -> Option<&'static str> {
    annotation.body.ty.internal_name().strip_prefix("dalvik/annotation/")
}

pub fn element<'a>(annotations: &'a [Annotation], name: &str, element: &str) -> Option<&'a Value> {
    let annotation = annotations.iter().find(|annotation| attribute(annotation) == Some(name))?;
    annotation.body.elements.iter().find(|found| found.0 == element).map(|found| &found.1)
}

/// An element that is an array.
pub fn elements<'a>(annotations: &'a [Annotation], name: &str, array: &str) -> &'a [Value] {
    if let Some(Value::Array(values)) = element(annotations, name, array) { values } else { &[] }
}

pub fn signature(annotations: &[Annotation]) -> Option<String> {
    let text = |part: &Value| if let Value::String(text) = part { text.as_str() } else { "" };
    let parts = elements(annotations, "Signature", "value");
    (!parts.is_empty()).then(|| parts.iter().map(text).collect())
}

pub struct Component {
    pub name: Str,
    pub ty: Type,
    /// As a field would have them, with its signature.
    pub annotations: Vec<Annotation>,
}

pub fn record_components(annotations: &[Annotation]) -> Vec<Component> {
    let column = |name| elements(annotations, "Record", name);
    let component = |index: usize| {
        let (&Value::String(name), &Value::Type(ty)) =
            (column("componentNames").get(index)?, column("componentTypes").get(index)?)
        else {
            return None;
        };
        let mut annotations = Vec::new();
        if let Some(Value::Annotation(signature)) = column("componentSignatures").get(index) {
            annotations
                .push(Annotation { visibility: Visibility::System, body: signature.clone() });
        }
        if let (Some(Value::Array(bodies)), Some(Value::Array(visibilities))) = (
            column("componentAnnotations").get(index),
            column("componentAnnotationVisibilities").get(index),
        ) {
            for (body, visibility) in bodies.iter().zip(visibilities) {
                if let (Value::Annotation(body), true) =
                    (body, *visibility == Value::Byte(Visibility::Runtime as i8))
                {
                    annotations
                        .push(Annotation { visibility: Visibility::Runtime, body: body.clone() });
                }
            }
        }
        Some(Component { name, ty, annotations })
    };
    (0..).map_while(component).collect()
}

/// The classes in a generic signature, and perhaps some names that are no class's.
pub fn classes_in(signature: &str) -> Vec<Type> {
    let mut types = Vec::new();
    // The class whose type arguments are being read, at each depth.
    let mut open = vec![String::new()];
    for token in signature.split_inclusive(['<', '>', ';', ':', '(', ')']) {
        let Some(current) = open.last_mut() else { break };
        let Some(name) = token.strip_suffix(['<', ';']) else {
            open.truncate(open.len() - usize::from(token.ends_with('>')));
            continue;
        };
        let name = name.trim_start_matches(|letter| "BCDFIJSZV[+-*^".contains(letter));
        *current = match (name.strip_prefix('L'), name.strip_prefix('.')) {
            (Some(class), _) => class.to_owned(),
            (_, Some(inner)) => format!("{current}${inner}"),
            _ => String::new(),
        }
        .replace('.', "$");
        types.extend((!current.is_empty()).then(|| Type::from_internal_name(current)));
        if token.ends_with('<') {
            open.push(String::new());
        }
    }
    types
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_names_bounds_arguments_and_inner_classes() {
        let found =
            classes_in("<L::La/Bound;>(I[La/Outer<TL;+La/Arg;*>.Inner<La/B;>;J)La/R;^La/E;");
        let names: Vec<_> = found.iter().map(|ty| ty.internal_name()).collect();
        assert_eq!(names, ["a/Bound", "a/Outer", "a/Arg", "a/Outer$Inner", "a/B", "a/R", "a/E"]);
    }
}
