// cuBLAS, by "Using the cuBLAS API" and the reference of each function. Matrices are column-major.
#include "analysis/models/model.h"

namespace cudalint {
namespace {

// Where a handle keeps its state.
constexpr Int streamCell = 0;
constexpr Int pointerModeCell = 8;

class BlasCall {
public:
  explicit BlasCall(ModelCall &call) : call(call), terms(call.terms()) {}

  /// `alpha` or `beta`, which is on the host unless the pointer mode says otherwise.
  void scalar(size_t index) {
    const Term mode = call.machine.peek(terms.add(call[0], pointerModeCell), &sizeCell);
    const Term bytes = terms.number(call.pointee(index)->size);
    if (mode->is(0))
      call.use(call[index], {.length = bytes, .pointer = call.operands[index].place});
    else if (mode->is(1))
      touchOperand(call, index, call[index], bytes, /*isWrite=*/false, stream());
  }

  /// Where a number goes. On the host, the call waits for it.
  void result(size_t index) {
    const Term mode = call.machine.peek(terms.add(call[0], pointerModeCell), &sizeCell);
    const Term bytes = terms.number(call.pointee(index)->size);
    if (mode->is(1))
      return touchOperand(call, index, call[index], bytes, /*isWrite=*/true, stream());
    call.waits = true;
    call.machine.sync(mode->is(0) ? Sync::Kind::Stream : Sync::Kind::Unseen, call.place(),
                      stream());
    if (mode->is(0))
      call.use(call[index],
               {.length = bytes, .isWrite = true, .pointer = call.operands[index].place});
    else
      call.machine.expose(call[index], nullptr, call.place(), Use::By::Library);
    call.machine.havoc(call[index], bytes);
  }

  /// The argument after it is the distance between its elements.
  void vector(size_t index, Term count, bool isWrite) {
    touch(index, terms.add(terms.multiply(terms.add(count, -1), call.number(index + 1)), 1),
          isWrite);
  }

  /// The argument after it is its leading dimension. `sizes` are all the dimensions of the call.
  void matrix(size_t index, Term rows, Term columns, llvm::ArrayRef<Term> sizes, bool isWrite) {
    const Term leading = call.number(index + 1);
    call.machine.require(
        call.place(),
        {.holds = terms.atMost(rows, leading),
         .breach = "'" + call.operands[index].place.spelling() +
                   "' has {0} rows, but its leading dimension is {1}; the call is refused",
         .shown = {rows, leading},
         .advice = "cuBLAS is column-major: the leading dimension is at least the number of rows "
                   "as stored",
         .areRelated = llvm::is_contained(sizes, leading)});
    touch(index, terms.add(terms.multiply(terms.add(columns, -1), leading), rows), isWrite);
  }

  /// `plain` unless the operation at `index` transposes.
  Term unlessTransposed(size_t index, Term plain, Term transposed) const {
    return terms.choice(terms.isNonZero(call[index]), transposed, plain);
  }

private:
  Term stream() const { return call.machine.peek(terms.add(call[0], streamCell), &pointerCell); }

  void touch(size_t index, Term elements, bool isWrite) {
    touchOperand(call, index, call[index], terms.scale(elements, call.pointee(index)->size),
                 isWrite, stream());
  }

  ModelCall &call;
  Terms &terms;
};

/// `gemm(handle, transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc)`
Term gemm(ModelCall &call) {
  // Which size is the rows of which matrix is then not known.
  if (!call[1]->isConstant() || !call[2]->isConstant())
    return nullptr;
  BlasCall blas(call);
  const std::array sizes{call.number(3), call.number(4), call.number(5)};
  const auto [m, n, k] = sizes;
  blas.scalar(6);
  blas.scalar(11);
  blas.matrix(7, blas.unlessTransposed(1, m, k), blas.unlessTransposed(1, k, m), sizes, false);
  blas.matrix(9, blas.unlessTransposed(2, k, n), blas.unlessTransposed(2, n, k), sizes, false);
  blas.matrix(12, m, n, sizes, true);
  return call.nothing();
}

/// `gemv(handle, trans, m, n, alpha, A, lda, x, incx, beta, y, incy)`
Term gemv(ModelCall &call) {
  if (!call[1]->isConstant())
    return nullptr;
  BlasCall blas(call);
  const std::array sizes{call.number(2), call.number(3)};
  const auto [m, n] = sizes;
  blas.scalar(4);
  blas.scalar(9);
  blas.matrix(5, m, n, sizes, false);
  blas.vector(7, blas.unlessTransposed(1, n, m), false);
  blas.vector(10, blas.unlessTransposed(1, m, n), true);
  return call.nothing();
}

/// `axpy(handle, n, alpha, x, incx, y, incy)`, and `scal`, which has no `y`.
Term scaleVector(ModelCall &call) {
  BlasCall blas(call);
  const bool hasTarget = call.arguments.size() > 6;
  blas.scalar(2);
  blas.vector(3, call.number(1), !hasTarget);
  if (hasTarget)
    blas.vector(5, call.number(1), true);
  return call.nothing();
}

/// `nrm2(handle, n, x, incx, result)` and its kin, and `dot`, which has a `y` too.
Term reduceVector(ModelCall &call) {
  // The legacy API has the same names, and no handle.
  if (!call.function.returnType->isStatus)
    return nullptr;
  BlasCall blas(call);
  for (size_t index = 2; index + 2 < call.arguments.size(); index += 2)
    blas.vector(index, call.number(1), false);
  blas.result(call.arguments.size() - 1);
  return call.nothing();
}

/// `copy(handle, n, x, incx, y, incy)`, and `swap`.
Term copyVector(ModelCall &call) {
  BlasCall blas(call);
  blas.vector(2, call.number(1), llvm::StringRef(call.function.name).contains("swap"));
  blas.vector(4, call.number(1), true);
  return call.nothing();
}

Term setState(ModelCall &call, Int cell, const Type *type) {
  call.machine.poke(call.terms().add(call[0], cell), call[1], type);
  return call.nothing();
}

} // namespace

llvm::ArrayRef<Model> cublasModels() {
  static const Model models[] = {
      {"cublasSgemm cublasDgemm cublasCgemm cublasZgemm cublasHgemm", 14, gemm},
      {"cublasSgemv cublasDgemv cublasCgemv cublasZgemv", 12, gemv},
      {"cublasSaxpy cublasDaxpy cublasCaxpy cublasZaxpy", 7, scaleVector},
      {"cublasSscal cublasDscal cublasCscal cublasZscal", 5, scaleVector},
      {"cublasSdot cublasDdot cublasCdotu cublasCdotc cublasZdotu cublasZdotc cublasSnrm2 "
       "cublasDnrm2 cublasScnrm2 cublasDznrm2 cublasSasum cublasDasum cublasIsamax cublasIdamax "
       "cublasIsamin cublasIdamin",
       5, reduceVector},
      {"cublasScopy cublasDcopy cublasCcopy cublasZcopy cublasSswap cublasDswap", 6, copyVector},
      {"cublasSetStream", 2,
       [](ModelCall &call) { return setState(call, streamCell, &pointerCell); }},
      {"cublasSetPointerMode", 2,
       [](ModelCall &call) { return setState(call, pointerModeCell, &sizeCell); }},
  };
  return models;
}

} // namespace cudalint
