//! Paints that an app writes in WGSL.

mod module_limits;
mod names;
mod text_limits;
mod tokens;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Expression, Handle, Module, Scalar, Span, Type, TypeInner};
use peniko::Color;

use super::Image;

const SIGNATURE: &str = "`fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f`, \
                         with a struct of parameters as an optional fourth argument";

/// The functions that the renderer provides to a shader. These stubs stand in during validation.
const PROVIDED: [(&str, &str); 2] = [
    ("image_at", "fn image_at(uv: vec2f) -> vec4f { return vec4f(); }"),
    ("edge_distance", "fn edge_distance(uv: vec2f) -> f32 { return 0.0; }"),
];

/// How deeply expressions, statements and types nest, and declarations use each other.
const MAX_DEPTH: usize = 256;
const MAX_TYPE_BYTES: u32 = 64 * 1024;
/// The most operations in one function, with its calls inlined.
const MAX_OPERATIONS: usize = 100_000;

/// A WGSL function from a point of a panel to its colour, with values for its parameters.
///
/// ```
/// # use cloisonne_core::{Shader, ShaderError};
/// let waves = Shader::new(
///     "struct Params { speed: f32 }
///      fn paint(uv: vec2f, size: vec2f, time: f32, params: Params) -> vec4f {
///          return vec4f(uv, 0.5 + 0.5 * sin(time * params.speed), 1.0);
///      }",
/// )?;
/// let quick = waves.with("speed", 4.0)?;
/// assert!(quick.is_animated());
/// # Ok::<(), ShaderError>(())
/// ```
///
/// `uv` runs from (0, 0) at the top left to (1, 1), `size` is in logical pixels and `time` in
/// seconds. The result is sRGB with straight alpha.
///
/// It can call `image_at(uv) -> vec4f`, for the colour of its [image](Self::with_image) or of what
/// it [filters](crate::style::Filter::Shader), and `edge_distance(uv) -> f32`, for the logical
/// pixels by which a point is inside the panel's edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    program: Arc<Program>,
    values: Arc<[[f32; 4]]>,
    animated: bool,
    image: Option<Arc<Image>>,
}

/// What the renderer compiles.
#[derive(Debug, PartialEq, Eq)]
pub struct Program {
    /// A hash of the source.
    pub id: u64,
    /// The app's source, with its top-level names prefixed so that none clashes with the
    /// renderer's.
    pub source: String,
    /// The name of `paint` in that text.
    pub function: String,
    /// The name of the fourth argument's type.
    pub parameter_type: Option<String>,
    /// The name of each member of that type, and its number of components.
    pub parameters: Vec<(String, usize)>,
}

impl Program {
    /// Runs `compile` with enough stack for any shader within the limits. naga recurses over syntax,
    /// and drivers over branches and chains of values. Only the pages that are used take memory.
    pub fn with_stack<T>(compile: impl FnOnce() -> T) -> T {
        stacker::grow(64 << 20, compile)
    }
}

/// A value for a parameter: an `f32`, an array of two to four, or a colour for a `vec4f`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShaderValue([f32; 4], usize);

impl From<f32> for ShaderValue {
    fn from(value: f32) -> Self {
        [value].into()
    }
}

impl<const N: usize> From<[f32; N]> for ShaderValue {
    fn from(values: [f32; N]) -> Self {
        let finite = |i| values.get(i).copied().filter(|v: &f32| v.is_finite()).unwrap_or(0.0);
        Self(std::array::from_fn(finite), N)
    }
}

impl From<Color> for ShaderValue {
    fn from(color: Color) -> Self {
        color.components.into()
    }
}

/// A mistake in a shader's text, or in a parameter given to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .place.map(|[l, c]| format!("line {l}, column {c}: ")).unwrap_or_default())]
pub struct ShaderError {
    message: String,
    place: Option<[u32; 2]>,
}

impl ShaderError {
    /// The line of the shader's text, counted from 1, if the mistake has one.
    pub fn line(&self) -> Option<u32> {
        self.place.map(|[line, _]| line)
    }

    /// The column in that line, counted from 1.
    pub fn column(&self) -> Option<u32> {
        self.place.map(|[_, column]| column)
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None }
    }

    fn at(self, span: Option<Span>, source: &str) -> Self {
        let location = span.filter(Span::is_defined).map(|span| span.location(source));
        Self { place: location.map(|at| [at.line_number, at.line_position]), ..self }
    }
}

impl Shader {
    /// The longest text, in bytes.
    pub const MAX_SOURCE: usize = 256 * 1024;

    /// The most parameters of a shader that is used as a filter.
    pub const MAX_FILTER_PARAMETERS: usize = 16;

    /// Checks `source`, which defines `paint` and whatever that needs. Parameters start at zero.
    pub fn new(source: &str) -> Result<Self, ShaderError> {
        if source.len() > Self::MAX_SOURCE {
            let limit = Self::MAX_SOURCE;
            return Err(ShaderError::new(format!("the shader is past the limit of {limit} bytes")));
        }
        Program::with_stack(|| Self::read(source.trim_start_matches('\u{feff}')))
    }

    fn read(source: &str) -> Result<Self, ShaderError> {
        let tokens = tokens::tokenize(source);
        let declarations = tokens::declarations(&tokens);
        text_limits::check(source, &declarations)?;
        let is_wanted = |name: &str| {
            tokens.iter().any(|token| token.text == name)
                && declarations.iter().all(|each| each.name != Some(name))
        };
        let provided = PROVIDED.iter().filter(|(name, _)| is_wanted(name));
        let checked = provided.fold(source.to_owned(), |text, (_, stub)| text + "\n" + stub);
        let (given, source) = (source, &*checked);
        let module = naga::front::wgsl::parse_str(source).map_err(|error| {
            ShaderError::new(error.message()).at(error.labels().next().map(|l| l.0), source)
        })?;
        module_limits::check_types(&module, source)?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        let info = validator.validate(&module).map_err(|error| {
            let outer: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(outer), |error| error.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            ShaderError::new(message).at(error.spans().last().map(|span| span.0), source)
        })?;
        refuse_pipeline_parts(&module, source)?;
        module_limits::check_operations(&module, &info, source)?;

        let (handle, paint) = (module.functions.iter())
            .find(|(_, function)| function.name.as_deref() == Some("paint"))
            .ok_or_else(|| ShaderError::new(format!("the shader must define {SIGNATURE}")))?;
        let wrong = |message: String| {
            ShaderError::new(message).at(Some(module.functions.get_span(handle)), source)
        };
        let widths: Vec<_> = paint.arguments.iter().map(|a| components(&module, a.ty)).collect();
        let result = paint.result.as_ref().and_then(|result| components(&module, result.ty));
        let extra = paint.arguments.get(3).map(|argument| &module.types[argument.ty]);
        let members = match (&widths[..], result, extra.map(|ty| &ty.inner)) {
            ([Some(2), Some(2), Some(1)], Some(4), _) => &[][..],
            ([Some(2), Some(2), Some(1), _], Some(4), Some(TypeInner::Struct { members, .. })) => {
                members
            }
            _ => return Err(wrong(format!("`paint` must be {SIGNATURE}"))),
        };
        let parameter = |member: &naga::StructMember| {
            let name = member.name.clone().unwrap_or_default();
            let refusal = format!("the parameter `{name}` must be f32, vec2f, vec3f or vec4f");
            Ok((name, components(&module, member.ty).ok_or_else(|| wrong(refusal))?))
        };
        let id = BuildHasherDefault::<DefaultHasher>::default().hash_one(source);
        // A source cannot contain its own hash, so none of its locals starts with this prefix.
        let prefix = format!("app{id:x}_");
        let program = Program {
            id,
            source: names::prefixed(given, &declarations, &prefix),
            function: format!("{prefix}paint"),
            parameter_type: extra.and_then(|ty| Some(format!("{prefix}{}", ty.name.as_ref()?))),
            parameters: members.iter().map(parameter).collect::<Result<_, _>>()?,
        };
        let animated = paint.expressions.iter().any(|(expression, kind)| {
            matches!(kind, Expression::FunctionArgument(2))
                && info[handle][expression].ref_count > 0
        });
        let values = vec![[0.0; 4]; members.len()].into();
        Ok(Self { program: Arc::new(program), values, animated, image: None })
    }

    /// This shader with another value for one parameter. Nothing is compiled again.
    pub fn with(&self, name: &str, value: impl Into<ShaderValue>) -> Result<Self, ShaderError> {
        let ShaderValue(value, given) = value.into();
        let parameters = &self.program.parameters;
        let Some(index) = parameters.iter().position(|(known, _)| known == name) else {
            let known: Vec<_> = parameters.iter().map(|(name, _)| name).collect();
            return Err(ShaderError::new(format!("no parameter `{name}` among {known:?}")));
        };
        let needed = parameters[index].1;
        if given != needed {
            let message = format!("the parameter `{name}` has {needed} components, not {given}");
            return Err(ShaderError::new(message));
        }
        let mut changed = self.clone();
        Arc::make_mut(&mut changed.values)[index] = value;
        Ok(changed)
    }

    /// This shader with the picture that `image_at` reads. Without one, that is grey.
    #[must_use]
    pub fn with_image(self, image: Image) -> Self {
        Self { image: Some(Arc::new(image)), ..self }
    }

    /// This shader with all its parameters replaced.
    pub(crate) fn with_values(&self, values: Arc<[[f32; 4]]>) -> Self {
        Self { values, ..self.clone() }
    }

    /// Sets whether `time` advances, or stays 0. By default it advances if `paint` reads it.
    pub fn animated(self, animated: bool) -> Self {
        Self { animated, ..self }
    }

    /// Whether the colour depends on the time.
    pub fn is_animated(&self) -> bool {
        self.animated
    }
}

/// The seam to the renderer.
#[doc(hidden)]
impl Shader {
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn sampled_image(&self) -> Option<&Image> {
        self.image.as_deref()
    }

    pub fn uniform_values(&self) -> &[[f32; 4]] {
        &self.values
    }
}

fn type_too_large() -> ShaderError {
    ShaderError::new(format!("an array or struct is past the limit of {MAX_TYPE_BYTES} bytes"))
}

/// The number of `f32`s in a scalar or vector of them.
fn components(module: &Module, ty: Handle<Type>) -> Option<usize> {
    match module.types[ty].inner {
        TypeInner::Scalar(Scalar::F32) => Some(1),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(size as usize),
        _ => None,
    }
}

/// A paint runs inside the renderer's pipeline, so it cannot declare parts of its own.
fn refuse_pipeline_parts(module: &Module, source: &str) -> Result<(), ShaderError> {
    let (globals, overrides) = (&module.global_variables, &module.overrides);
    let bindings = globals.iter().filter(|(_, global)| global.space != AddressSpace::Private);
    let mut spans = (bindings.map(|(handle, _)| Some(globals.get_span(handle))))
        .chain(overrides.iter().map(|(handle, _)| Some(overrides.get_span(handle))))
        .chain(
            module.entry_points.iter().map(|e| e.function.body.span_iter().next().map(|s| *s.1)),
        );
    let message = "a paint cannot have bindings, overrides or entry points: use parameters";
    spans.next().map_or(Ok(()), |span| Err(ShaderError::new(message).at(span, source)))
}
