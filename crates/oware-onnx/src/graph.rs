//! Writing a graph as arithmetic on tensors, which broadcast as in NumPy.
//!
//! Counts and truth values are floats too: those are exact, and every runtime has their operators.

use std::{cell::RefCell, ops};

use crate::proto::{self, Attribute, FLOAT, INT64, Node, ValueInfo};

pub const OPERATOR_SET: i64 = 18;

#[derive(Default)]
pub struct Graph {
    proto: RefCell<proto::Graph>,
}

/// A value in a graph.
#[derive(Clone, Copy)]
pub struct Tensor<'g> {
    pub graph: &'g Graph,
    id: usize,
}

impl Graph {
    pub fn finish(self, name: &str) -> proto::Graph {
        proto::Graph { name: name.into(), ..self.proto.into_inner() }
    }

    /// An input, as floats.
    pub fn input(&self, name: &str, kind: i32, trailing: &[usize]) -> Tensor<'_> {
        self.proto.borrow_mut().input.push(ValueInfo::batch(name, kind, trailing));
        self.node("Cast", vec![name.into()], &[("to", FLOAT.into())])
    }

    pub fn output(&self, name: &str, value: Tensor, trailing: &[usize]) {
        let mut proto = self.proto.borrow_mut();
        let (input, output) = (vec![value.name()], name.into());
        proto.node.push(Node { input, output, op_type: "Identity".into(), attribute: Vec::new() });
        proto.output.push(ValueInfo::batch(name, FLOAT, trailing));
    }

    pub fn constant(&self, shape: &[usize], values: impl IntoIterator<Item = f32>) -> Tensor<'_> {
        self.initializer(FLOAT, shape, values.into_iter().flat_map(f32::to_le_bytes).collect())
    }

    /// A vector of counts.
    pub fn counts(&self, values: impl IntoIterator<Item = usize>) -> Tensor<'_> {
        let values = Vec::from_iter(values.into_iter().map(|value| value as f32));
        self.constant(&[values.len()], values)
    }

    fn integers(&self, values: &[i64]) -> Tensor<'_> {
        self.initializer(
            INT64,
            &[values.len()],
            values.iter().flat_map(|one| one.to_le_bytes()).collect(),
        )
    }

    fn initializer(&self, data_type: i32, shape: &[usize], raw_data: Vec<u8>) -> Tensor<'_> {
        let (tensor, dims) = (self.next(), shape.iter().map(|&size| size as i64).collect());
        let stored = proto::Tensor { dims, data_type, name: tensor.name(), raw_data };
        self.proto.borrow_mut().initializer.push(stored);
        tensor
    }

    fn node(&self, operator: &str, input: Vec<String>, attributes: &[(&str, i64)]) -> Tensor<'_> {
        let tensor = self.next();
        let attribute =
            attributes.iter().map(|&(name, value)| Attribute::new(name, value)).collect();
        let node = Node { input, output: tensor.name(), op_type: operator.into(), attribute };
        self.proto.borrow_mut().node.push(node);
        tensor
    }

    fn next(&self) -> Tensor<'_> {
        let proto = self.proto.borrow();
        Tensor { graph: self, id: proto.node.len() + proto.initializer.len() }
    }
}

/// A tensor, or a number that stands for one.
pub trait Operand<'g> {
    fn within(self, graph: &'g Graph) -> Tensor<'g>;
}

impl<'g> Operand<'g> for Tensor<'g> {
    fn within(self, _: &'g Graph) -> Self {
        self
    }
}

impl<'g> Operand<'g> for f32 {
    fn within(self, graph: &'g Graph) -> Tensor<'g> {
        graph.constant(&[], [self])
    }
}

impl<'g> Tensor<'g> {
    fn name(self) -> String {
        format!("t{}", self.id)
    }

    /// The operator of that name, on this and the `others`.
    pub fn apply(self, operator: &str, others: &[Self], attributes: &[(&str, i64)]) -> Self {
        let inputs = [self].into_iter().chain(others.iter().copied()).map(Self::name);
        self.graph.node(operator, inputs.collect(), attributes)
    }

    /// An operator with no other input.
    pub fn map(self, operator: &str) -> Self {
        self.apply(operator, &[], &[])
    }

    fn zip(self, operator: &str, other: impl Operand<'g>) -> Self {
        self.apply(operator, &[other.within(self.graph)], &[])
    }

    fn cast(self, kind: i32) -> Self {
        self.apply("Cast", &[], &[("to", kind.into())])
    }

    pub fn min(self, other: impl Operand<'g>) -> Self {
        self.zip("Min", other)
    }

    pub fn max(self, other: impl Operand<'g>) -> Self {
        self.zip("Max", other)
    }

    pub fn equals(self, other: impl Operand<'g>) -> Self {
        self.zip("Equal", other).cast(FLOAT)
    }

    pub fn exceeds(self, other: impl Operand<'g>) -> Self {
        self.zip("Greater", other).cast(FLOAT)
    }

    pub fn is_below(self, other: impl Operand<'g>) -> Self {
        self.zip("Less", other).cast(FLOAT)
    }

    pub fn dot(self, matrix: Self) -> Self {
        self.zip("MatMul", matrix)
    }

    /// The sums along the last axis.
    pub fn sum(self) -> Self {
        self.apply("ReduceSum", &[self.graph.integers(&[-1])], &[("keepdims", 0)])
    }

    pub fn largest_along(self, axis: i64) -> Self {
        self.apply("ReduceMax", &[self.graph.integers(&[axis])], &[("keepdims", 0)])
    }

    pub fn with_axis(self, axis: i64) -> Self {
        self.zip("Unsqueeze", self.graph.integers(&[axis]))
    }

    /// The same batch, with the axes `trailing`.
    pub fn reshaped(self, trailing: &[i64]) -> Self {
        self.zip("Reshape", self.graph.integers(&[&[0], trailing].concat()))
    }

    /// These `places` of the last axis.
    pub fn pick(self, places: impl IntoIterator<Item = usize>) -> Self {
        let places = Vec::from_iter(places.into_iter().map(|place| place as i64));
        self.apply("Gather", &[self.graph.integers(&places)], &[("axis", -1)])
    }

    /// The rows of `table` that this numbers.
    pub fn look_up(self, table: Self) -> Self {
        table.zip("Gather", self.cast(INT64))
    }

    /// This and the `others`, end to end along the last axis.
    pub fn join(self, others: &[Self]) -> Self {
        self.apply("Concat", others, &[("axis", -1)])
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<'g, T: Operand<'g>> ops::$operator<T> for Tensor<'g> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.zip(stringify!($operator), other)
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul, Div div);
