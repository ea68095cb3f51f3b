// Operations that are both methods and functions, by what the analysis keeps of them. The list need
// not be exact about which exist in both forms: code that compiles uses only those that do.
#pragma once

// clang-format off
/// A new tensor of the first one's shape.
#define __CUDALINT_ELEMENTWISE_OPERATIONS(EACH)                                                    \
  EACH(abs) EACH(argsort) EACH(bernoulli) EACH(bitwise_not) EACH(ceil) EACH(clamp) EACH(clamp_max) \
  EACH(clamp_min) EACH(cos) EACH(cumprod) EACH(cumsum) EACH(exp) EACH(flip) EACH(floor) EACH(gelu) \
  EACH(isfinite) EACH(isinf) EACH(isnan) EACH(layer_norm) EACH(log) EACH(log_softmax)              \
  EACH(logical_not) EACH(neg) EACH(reciprocal) EACH(relu) EACH(roll) EACH(round) EACH(rsqrt)       \
  EACH(sigmoid) EACH(sign) EACH(silu) EACH(sin) EACH(softmax) EACH(sqrt) EACH(square) EACH(tanh)   \
  EACH(tril) EACH(triu)

/// A new tensor, of which nothing is known.
#define __CUDALINT_PURE_OPERATIONS(EACH)                                                           \
  EACH(add) EACH(addmm) EACH(all) EACH(amax) EACH(amin) EACH(any) EACH(argmax) EACH(argmin)        \
  EACH(baddbmm) EACH(bitwise_and) EACH(bitwise_or) EACH(bmm) EACH(constant_pad_nd) EACH(conv1d)    \
  EACH(conv2d) EACH(div) EACH(dot) EACH(eq) EACH(floor_divide) EACH(gather) EACH(ge) EACH(gt)      \
  EACH(index_add) EACH(index_select) EACH(inverse) EACH(le) EACH(linalg_inv) EACH(linear)          \
  EACH(logical_and) EACH(logical_or) EACH(logsumexp) EACH(lt) EACH(masked_fill) EACH(matmul)       \
  EACH(maximum) EACH(mean) EACH(minimum) EACH(mm) EACH(mul) EACH(ne) EACH(norm) EACH(one_hot)      \
  EACH(pad) EACH(pow) EACH(prod) EACH(remainder) EACH(repeat) EACH(scatter) EACH(scatter_add)      \
  EACH(searchsorted) EACH(sub) EACH(sum) EACH(true_divide) EACH(var) EACH(where)

/// The same, but its size depends on the data, so the host waits.
#define __CUDALINT_WAITING_OPERATIONS(EACH)                                                        \
  EACH(bincount) EACH(masked_select) EACH(nonzero) EACH(repeat_interleave)

/// An unknown tensor through which the first may be changed.
#define __CUDALINT_ALIASING_OPERATIONS(EACH)                                                       \
  EACH(as_strided) EACH(broadcast_to) EACH(diagonal) EACH(expand) EACH(expand_as) EACH(index)      \
  EACH(movedim) EACH(slice) EACH(squeeze) EACH(unflatten) EACH(unfold)

/// The same, with elements of another type.
#define __CUDALINT_RETYPING_OPERATIONS(EACH) EACH(view_as_complex) EACH(view_as_real)

/// These change the elements, and nothing else.
#define __CUDALINT_IN_PLACE_OPERATIONS(EACH)                                                       \
  EACH(abs_) EACH(add_) EACH(addcdiv_) EACH(addcmul_) EACH(addmm_) EACH(bernoulli_) EACH(clamp_)   \
  EACH(clamp_max_) EACH(clamp_min_) EACH(cumsum_) EACH(div_) EACH(exp_) EACH(fill_)                \
  EACH(floor_divide_) EACH(index_add_) EACH(index_copy_) EACH(index_fill_) EACH(index_put_)        \
  EACH(log_) EACH(masked_fill_) EACH(masked_scatter_) EACH(mul_) EACH(neg_) EACH(normal_)          \
  EACH(pow_) EACH(random_) EACH(relu_) EACH(scatter_) EACH(scatter_add_) EACH(sigmoid_)            \
  EACH(sqrt_) EACH(sub_) EACH(true_divide_) EACH(uniform_) EACH(zero_)
// clang-format on
