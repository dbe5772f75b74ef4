//! Random kernels: a chain of structured ops on one matrix, whose sizes may be dynamic.

use fastrand::Rng;

/// A size, as a type spells it and as a value.
#[derive(Clone)]
struct Size {
    in_type: String,
    value: String,
}

struct Kernel {
    random: Rng,
    text: String,
    names: usize,
    /// The matrix that the next op reads.
    current: String,
    shape: [Size; 2],
}

fn tensor(shape: &[Size]) -> String {
    let sizes: String = shape.iter().map(|size| format!("{}x", size.in_type)).collect();
    format!("tensor<{sizes}i32>")
}

impl Kernel {
    /// Adds an op with one result, and names that.
    fn add(&mut self, op: &str) -> String {
        self.names += 1;
        self.text += &format!("  %v{} = {op}\n", self.names);
        format!("%v{}", self.names)
    }

    fn fixed(&mut self, size: usize) -> Size {
        let value = self.add(&format!("arith.constant {size} : index"));
        Size { in_type: size.to_string(), value }
    }

    fn grown(&mut self, size: &Size, by: i32) -> Size {
        let map = format!("affine_map<()[n] -> (n + {by})>");
        let value = self.add(&format!("affine.apply {map}()[{}]", size.value));
        let known = size.in_type.parse::<i32>();
        Size { in_type: known.map_or("?".into(), |size| (size + by).to_string()), value }
    }

    fn empty(&mut self, shape: &[Size]) -> String {
        let dynamic = shape.iter().filter(|size| size.in_type == "?");
        let dynamic = Vec::from_iter(dynamic.map(|size| size.value.as_str())).join(", ");
        self.add(&format!("tensor.empty({dynamic}) : {}", tensor(shape)))
    }

    /// Not zero, so that a sum shows how often it counts its start.
    fn filled(&mut self, shape: &[Size]) -> String {
        let (empty, ty) = (self.empty(shape), tensor(shape));
        self.add(&format!("linalg.fill ins(%three : i32) outs({empty} : {ty}) -> {ty}"))
    }

    /// A `linalg.generic` of two loops. `ins` is a list of values, types and the results of maps.
    fn generic(&mut self, ins: &[[&str; 3]], out: [&str; 3], second: &str, body: &str) -> String {
        let map = |[.., results]: &[&str; 3]| format!("affine_map<(i, j) -> ({results})>");
        let maps = Vec::from_iter(ins.iter().chain([&out]).map(map)).join(", ");
        let column = |at: usize| Vec::from_iter(ins.iter().map(|input| input[at])).join(", ");
        let inputs = format!("ins({} : {})", column(0), column(1));
        let inputs = if ins.is_empty() { "" } else { &inputs };
        let arguments: String = (0..ins.len()).map(|at| format!("%in{at}: i32, ")).collect();
        let [init, ty, _] = out;
        self.add(&format!(
            "linalg.generic {{indexing_maps = [{maps}], iterator_types = [\"parallel\", \"{second}\"]}}
      {inputs} outs({init} : {ty}) {{
  ^bb0({arguments}%out: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %place = affine.apply affine_map<(i, j) -> (i * 5 + j * 3 + 1)>(%i, %j)
    %at = arith.index_cast %place : index to i32
    {body}
    linalg.yield %y : i32
  }} -> {ty}"
        ))
    }

    /// A matrix whose elements differ.
    fn numbered(&mut self, shape: &[Size]) -> String {
        let empty = self.empty(shape);
        let body = "%y = arith.muli %at, %at : i32";
        self.generic(&[], [&empty, &tensor(shape), "i, j"], "parallel", body)
    }

    /// A named op that adds to its init.
    fn summing(&mut self, name: &str, other: &[Size], shape: [Size; 2]) {
        let (second, init) = (self.numbered(other), self.filled(&shape));
        let types = format!("{}, {}", tensor(&self.shape), tensor(other));
        let (first, ty) = (self.current.clone(), tensor(&shape));
        let op = format!("{name} ins({first}, {second} : {types}) outs({init} : {ty}) -> {ty}");
        (self.current, self.shape) = (self.add(&op), shape);
    }

    fn pad(&mut self, low: [i32; 2], high: [i32; 2]) {
        let shape = [0, 1].map(|at| self.grown(&self.shape[at].clone(), low[at] + high[at]));
        let op = format!(
            "tensor.pad {} low{low:?} high{high:?} {{
  ^bb0(%i: index, %j: index):
    tensor.yield %three : i32
  }} : {} to {}",
            self.current,
            tensor(&self.shape),
            tensor(&shape)
        );
        (self.current, self.shape) = (self.add(&op), shape);
    }

    fn extend(&mut self) {
        let ([rows, columns], x) = (self.shape.clone(), self.current.clone());
        let (shape, ty) = (self.shape.clone(), tensor(&self.shape));
        match self.random.u8(0..7) {
            0 => {
                let width = self.random.usize(1..8);
                let width = self.fixed(width);
                self.summing("linalg.matmul", &[columns, width.clone()], [rows, width]);
            }
            1 => {
                self.pad([1, 0], [0, 2]);
                let window = [self.fixed(2), self.fixed(3)];
                self.summing("linalg.conv_2d", &window, shape);
            }
            2 => {
                let [low, high] = [(); 2].map(|()| [self.random.i32(0..4), self.random.i32(0..4)]);
                self.pad(low, high);
            }
            3 => {
                self.shape = [columns, rows];
                let (empty, turned) = (self.empty(&self.shape.clone()), tensor(&self.shape));
                self.current = self.add(&format!(
                    "linalg.transpose ins({x} : {ty}) outs({empty} : {turned}) permutation = [1, 0]"
                ));
            }
            // It updates its init.
            4 => {
                let body = "%y = arith.subi %out, %at : i32";
                self.current = self.generic(&[], [&x, &ty, "i, j"], "parallel", body);
            }
            // Each row, less its weighted sum. The matrix has two users.
            5 => {
                let (init, row) = (self.filled(&shape[..1]), tensor(&shape[..1]));
                let body = "%w = arith.muli %in0, %at : i32\n    %y = arith.addi %out, %w : i32";
                let sums =
                    self.generic(&[[&x, &ty, "i, j"]], [&init, &row, "i"], "reduction", body);
                let (ins, empty) = ([[&*x, &ty, "i, j"], [&sums, &row, "i"]], self.empty(&shape));
                let body = "%y = arith.subi %in0, %in1 : i32";
                self.current = self.generic(&ins, [&empty, &ty, "i, j"], "parallel", body);
            }
            // Each row, backwards, where the map can say that.
            _ => {
                let width = columns.in_type.parse::<i32>();
                let read = width.map_or("i, j".into(), |width| format!("i, {} - j", width - 1));
                let (empty, body) = (self.empty(&shape), "%y = arith.xori %in0, %at : i32");
                self.current =
                    self.generic(&[[&x, &ty, &read]], [&empty, &ty, "i, j"], "parallel", body);
            }
        }
    }
}

/// The text of the function `@f`.
pub fn kernel(random: &mut Rng) -> String {
    let size = |value: &str| {
        let in_type = if random.u8(0..3) == 0 { "?".into() } else { random.u8(1..10).to_string() };
        Size { in_type, value: value.into() }
    };
    let shape = ["%rows", "%columns"].map(size);
    let (input, current) = (tensor(&shape), "%x".into());
    let mut kernel =
        Kernel { random: random.fork(), text: String::new(), names: 0, current, shape };
    for _ in 0..random.u8(1..4) {
        kernel.extend();
    }
    let (Kernel { text, current, .. }, output) = (&kernel, tensor(&kernel.shape));
    format!(
        "func.func @f(%x: {input}) -> {output} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %rows = tensor.dim %x, %c0 : {input}
  %columns = tensor.dim %x, %c1 : {input}
{text}  return {current} : {output}
}}"
    )
}
