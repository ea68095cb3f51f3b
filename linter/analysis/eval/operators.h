// Arithmetic, comparisons, conversions and subscripts.
#pragma once

#include "analysis/eval/part.h"

namespace cudalint {

class Operators : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  Term convert(const Node &node);
  Term arithmetic(const Node &node);
  Term comparison(const Node &node);
  Term element(const Node &node);
  Term coordinate(const Node &node);
  void beginKernel();

private:
  Term convertInteger(Term value, const Node &source, const Type *type);
  Term alignedDown(Term address, Int alignment);
  Term integerArithmetic(const Node &node, Term left, Term right);
  void noteHostProduct(const Node &node, Term exact, Term result);
  void noteIndex(Term base, Term index, const Node &element);

  struct Product {
    Place place;
    Term value = nullptr;
    bool isCutDown = false;
  };

  /// In the current kernel: the product that each 32-bit term grows by, and those that were
  /// widened.
  llvm::DenseMap<Term, Product> narrowProducts;
  std::vector<NarrowIndex> widenings;
  /// By its result: each 32-bit product on the host that has wrapped, or may.
  llvm::DenseMap<Term, NarrowIndex> hostProducts;
};

} // namespace cudalint
