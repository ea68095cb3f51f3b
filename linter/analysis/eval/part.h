#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

class Evaluator;
class Program;

/// A part of the evaluator gives meaning to one family of operations, and keeps their state.
class EvaluatorPart {
public:
  explicit EvaluatorPart(Evaluator &evaluator);

protected:
  Term evaluate(const Node &node);
  Term condition(const Node &node);
  Term nothing() const { return terms.truth(false); }

  Evaluator &evaluator;
  Program &program;
  Machine &machine;
  Terms &terms;
  Memory &memory;
  Term &when;
};

} // namespace cudalint
