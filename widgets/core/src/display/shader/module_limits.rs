//! Limits on what a driver makes of a shader: it inlines each call, and splits arrays and structs.

use naga::valid::ModuleInfo;
use naga::{Block, Expression, Module, Statement, TypeInner};

use super::{MAX_DEPTH, MAX_OPERATIONS, MAX_TYPE_BYTES, ShaderError, type_too_large};

/// The cost of each construct in operations, where plain arithmetic costs one.
const BUILT_IN_CALL: usize = 8;
const BRANCH: usize = 50;
const LOOP: usize = 150;
/// The cost of each 16 bytes of a variable, past the first 256.
const STORED_VECTOR: usize = 80;

pub fn check_types(module: &Module, source: &str) -> Result<(), ShaderError> {
    // A type comes after those that it holds.
    let mut depths = Vec::new();
    for (handle, ty) in module.types.iter() {
        let inner = match &ty.inner {
            TypeInner::Array { base, .. } => depths[base.index()],
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| depths[member.ty.index()]).max().unwrap_or(0)
            }
            _ => 0,
        };
        depths.push(inner + 1);
        let error = if inner >= MAX_DEPTH {
            ShaderError::new(format!("a type is past the limit of {MAX_DEPTH} levels"))
        } else if ty.inner.try_size(module.to_ctx()).is_none_or(|size| size > MAX_TYPE_BYTES) {
            type_too_large()
        } else {
            continue;
        };
        return Err(error.at(Some(module.types.get_span(handle)), source));
    }
    Ok(())
}

pub fn check_operations(
    module: &Module,
    info: &ModuleInfo,
    source: &str,
) -> Result<(), ShaderError> {
    let vectors = |ty: &TypeInner| match ty {
        TypeInner::Array { .. } | TypeInner::Struct { .. } => {
            ty.size(module.to_ctx()) as usize / 16
        }
        _ => 0,
    };
    // A few values stay in registers.
    let stored = |ty| 1 + STORED_VECTOR * vectors(&module.types[ty].inner).saturating_sub(16);
    let globals: usize = module.global_variables.iter().map(|(_, global)| stored(global.ty)).sum();
    // A function comes after those that it calls.
    let mut inlined = Vec::new();
    for (handle, function) in module.functions.iter() {
        let type_of =
            |result: naga::Handle<Expression>| info[handle][result].ty.inner_with(&module.types);
        let results = function.expressions.iter().map(|(result, expression)| match *expression {
            Expression::Math { .. } => BUILT_IN_CALL,
            // An index that is not constant can become a choice among all of a variable's elements.
            Expression::Access { base, .. }
                if let TypeInner::Pointer { base, .. } = *type_of(base) =>
            {
                1 + 2 * vectors(&module.types[base].inner)
            }
            _ => 1 + vectors(type_of(result)),
        });
        let locals = function.local_variables.iter().map(|(_, local)| stored(local.ty));
        let values: usize = locals.chain(results).sum();
        let operations = values.saturating_add(statements(&function.body, &inlined));
        if operations.saturating_add(globals) > MAX_OPERATIONS {
            let message = format!(
                "with its calls written out, this is past the limit of {MAX_OPERATIONS} operations"
            );
            return Err(
                ShaderError::new(message).at(Some(module.functions.get_span(handle)), source)
            );
        }
        inlined.push(operations);
    }
    Ok(())
}

/// The cost of `block` in operations, including the functions that it calls.
fn statements(block: &Block, inlined: &[usize]) -> usize {
    let (mut count, mut pending) = (0usize, vec![block]);
    while let Some(block) = pending.pop() {
        for statement in block {
            count = count.saturating_add(match statement {
                Statement::Emit(_) => 0,
                Statement::Call { function, .. } => 1 + inlined[function.index()],
                Statement::Block(inner) => {
                    pending.push(inner);
                    0
                }
                Statement::If { accept, reject, .. } => {
                    pending.extend([accept, reject]);
                    BRANCH
                }
                Statement::Loop { body, continuing, .. } => {
                    pending.extend([body, continuing]);
                    LOOP
                }
                Statement::Switch { cases, .. } => {
                    pending.extend(cases.iter().map(|case| &case.body));
                    BRANCH * cases.len()
                }
                _ => 1,
            });
        }
    }
    count
}
