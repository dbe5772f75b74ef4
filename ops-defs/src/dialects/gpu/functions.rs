//! Functions of the device, and the launches that name them.

use odsgen_runtime::hooks::VerifyOpAttribute;
use odsgen_runtime::interfaces::{FunctionOpImpl, FunctionOpInterface};
use odsgen_runtime::prelude::*;
use odsgen_runtime::text::Operand;
use odsgen_runtime::{AttrKind, NamedAttr};

use super::{
    GPUDialect, GPUFuncOp, GPUModuleOp, Helpers, KernelOperandsDirective, LaunchFuncOp, ReturnOp,
    SizeTypeDirective, attributions,
};
use crate::dialects::builtin::ModuleOp;

const KERNEL: &str = "gpu.kernel";
const CONTAINER: &str = "gpu.container_module";
const KNOWN_SIZES: [&str; 3] = ["known_block_size", "known_grid_size", "known_cluster_size"];

impl GPUFuncOp {
    /// Whether the host may launch it.
    pub fn is_kernel(self, cx: &Context) -> bool {
        self.attr(cx, KERNEL).is_some()
    }
}

impl FunctionOpImpl for GPUFuncOp {
    fn has_further_arguments(self, _: &Context) -> bool {
        true
    }
}

impl CustomSyntax for GPUFuncOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> Parsed<()> {
        parser.function_op_with(state, |parser, state| {
            let buffers = attributions::parse(parser, state)?;
            if parser.eat("kernel") {
                state.attr(parser, KERNEL, parser.unit_attr());
            }
            Ok(buffers)
        })
    }

    fn print(self, printer: &mut Printer) {
        let cx = printer.context();
        let shown = [KERNEL, attributions::COUNT, "workgroup_attrib_attrs", "private_attrib_attrs"];
        printer.function_op_with(*self, &shown, |printer| {
            attributions::print(printer, *self, self.signature(cx).0.len());
            if self.is_kernel(cx) {
                printer.text(" kernel");
            }
        });
    }
}

fn has_three_sizes(cx: &Context, sizes: Attr) -> bool {
    sizes.read::<&[i32]>(cx).is_some_and(|sizes| sizes.len() == 3)
}

impl Verify for GPUFuncOp {
    fn verify(self, cx: &Context) -> Verified {
        for name in KNOWN_SIZES {
            ensure!(
                cx,
                self,
                self.attr(cx, name).is_none_or(|sizes| has_three_sizes(cx, sizes)),
                "attribute '{name}' failed to satisfy constraint: i32 dense array attribute with \
                 3 elements (if present)"
            );
        }
        let (inputs, results) = self.signature(cx);
        let returns_nothing = results.is_empty() || !self.is_kernel(cx);
        ensure!(cx, self, returns_nothing, "expected void return type for kernel function");
        ensure!(cx, self, !self.body(cx).is_empty(cx), "expected body with at least one block");
        let Some(buffers) = attributions::of(cx, *self, inputs.len()) else {
            let message = "expected at least as many arguments to body region as the signature \
                and the workgroup attributions have";
            return Err(self.error(cx, message));
        };
        attributions::verify(cx, *self, buffers)
    }
}

impl Verify for ReturnOp {
    fn verify(self, cx: &Context) -> Verified {
        let Some(function) = self.enclosing::<GPUFuncOp>(cx) else { return Ok(()) };
        let (returned, declared) = (self.operands(cx), function.signature(cx).1);
        if returned.len() != declared.len() {
            let error = self.error(cx, format_args!("expected {} result operands", declared.len()));
            return Err(error.note(function.location(cx), "return type declared here"));
        }
        for (position, (value, &wanted)) in returned.iter().zip(declared).enumerate() {
            let ty = value.ty(cx);
            let shown = ty.display(cx);
            ensure!(cx, self, ty == wanted, "unexpected type `'{shown}'' for operand #{position}");
        }
        Ok(())
    }
}

type SizeTypes = (Type, Option<Type>, Option<Type>, Option<Type>);

/// The one type of all sizes, which is not written if it is `index`.
impl SizeTypeDirective for Helpers {
    fn parse(parser: &mut Parser, cluster: Option<Operand>) -> Parsed<SizeTypes> {
        let ty = if parser.eat(":") { parser.ty()? } else { parser.index_type() };
        let of_cluster = cluster.map(|_| ty);
        Ok((ty, of_cluster, of_cluster, of_cluster))
    }

    fn print(
        printer: &mut Printer,
        _: Op,
        ty: Type,
        _: Option<Value>,
        _: Option<Type>,
        _: Option<Type>,
        _: Option<Type>,
    ) {
        if !ty.is_index(printer.context()) {
            printer.text(": ").ty(ty);
        }
    }
}

/// `args(%a : f32, %b : index)`, or nothing.
impl KernelOperandsDirective for Helpers {
    fn parse(parser: &mut Parser) -> Parsed<(Vec<Operand>, Vec<Type>)> {
        if !parser.eat("args") {
            return Ok(Default::default());
        }
        let typed =
            parser.list("(", ")", |parser| Ok((parser.operand()?, parser.colon_type()?)))?;
        Ok(typed.into_iter().unzip())
    }

    fn print(printer: &mut Printer, _: Op, operands: &[Value], types: &[Type]) {
        if !operands.is_empty() {
            let typed = operands.iter().zip(types);
            printer.text("args(");
            printer
                .separated(typed, |printer, (&value, &ty)| printer.value(value).text(" : ").ty(ty));
            printer.text(")");
        }
    }
}

impl Verify for LaunchFuncOp {
    fn verify(self, cx: &Context) -> Verified {
        let module = self.enclosing::<ModuleOp>(cx);
        ensure!(
            cx,
            self,
            module.is_some_and(|module| module.attr(cx, CONTAINER).is_some()),
            "expected the closest surrounding module to have the '{CONTAINER}' attribute"
        );
        let cluster = [self.cluster_size_x(cx), self.cluster_size_y(cx), self.cluster_size_z(cx)];
        let [x, y, z] = cluster.map(|size| size.map(|size| size.ty(cx)));
        ensure!(
            cx,
            self,
            x == y && x == z,
            "expects types of the cluster dimensions must be the same"
        );
        Ok(())
    }
}

impl VerifyOpAttribute for GPUDialect {
    fn verify_op_attribute(self, cx: &Context, op: Op, attribute: NamedAttr) -> Verified {
        let name = attribute.name.as_str(cx);
        if KNOWN_SIZES.contains(&name.trim_start_matches("gpu.")) {
            let fits = has_three_sizes(cx, attribute.value);
            ensure!(
                cx,
                op,
                fits,
                "{name} must be a dense i32 array and contain exactly 3 elements"
            );
        }
        if name != CONTAINER {
            return Ok(());
        }
        if !op.is::<ModuleOp>(cx) {
            let message =
                format!("expected '{CONTAINER}' attribute to be attached to 'builtin.module'");
            return Err(Diagnostic::error(op.location(cx), message));
        }
        let mut symbols = SymbolTables::new();
        let launches = op.walk(cx).filter_map(|inner| inner.cast::<LaunchFuncOp>(cx));
        let mut own =
            launches.filter(|launch| launch.enclosing::<ModuleOp>(cx).map(Op::from) == Some(op));
        own.try_for_each(|launch| verify_kernel(cx, op, *launch, &mut symbols))
    }
}

/// Checks what a launch names. The launch itself has not been verified yet.
fn verify_kernel(cx: &Context, module: Op, launch: Op, symbols: &mut SymbolTables) -> Verified {
    let Some(reference) = launch.attr(cx, "kernel") else { return Ok(()) };
    let AttrKind::SymbolRef { root, .. } = reference.kind(cx) else { return Ok(()) };
    let root = root.as_str(cx);
    let Some(container) = symbols.lookup_in(cx, module, cx.symbol_attr(root)) else {
        return Err(launch.error(cx, format_args!("kernel container '{root}' is undefined")));
    };
    // Such as a compiled binary, whose kernels cannot be seen.
    if container.def(cx).is_none() || container.name(cx) == "gpu.binary" {
        return Ok(());
    }
    let is_module = container.name(cx) == GPUModuleOp::NAME;
    ensure!(cx, launch, is_module, "kernel module '{root}' is undefined");
    let shown = reference.display(cx);
    let Some(kernel) = symbols.lookup_in(cx, module, reference) else {
        return Err(launch.error(cx, format_args!("kernel function '{shown}' is undefined")));
    };
    if kernel.def(cx).is_some() && !kernel.is::<FunctionOpInterface>(cx) {
        let error = launch.error(cx, format_args!("referenced kernel '{shown}' is not a function"));
        return Err(error.note(kernel.location(cx), "see the kernel definition here"));
    }
    let is_kernel = kernel.attr(cx, KERNEL).is_some();
    ensure!(cx, launch, is_kernel, "kernel function is missing the '{KERNEL}' attribute");
    // Another kind of function may have had its arguments converted.
    let Some(kernel) = kernel.cast::<GPUFuncOp>(cx) else { return Ok(()) };
    let (given, wanted) = (launch.operand_group(cx, KERNEL_OPERANDS), kernel.signature(cx).0);
    let (count, expected) = (given.len(), wanted.len());
    ensure!(cx, launch, count == expected, "got {count} kernel operands but expected {expected}");
    match given.iter().zip(wanted).position(|(value, &ty)| value.ty(cx) != ty) {
        Some(at) => {
            Err(launch.error(cx, format_args!("type of function argument {at} does not match")))
        }
        None => Ok(()),
    }
}

/// Their place among the groups of operands of a `gpu.launch_func`.
const KERNEL_OPERANDS: usize = 11;
