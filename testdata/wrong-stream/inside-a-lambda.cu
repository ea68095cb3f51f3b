// A lambda works for the function that it is written in, even when a helper calls it.
__global__ void step(int *state) { ++*state; }
template <class Body> void dispatch(Body body) { body(); }

void advance(int *state, cudaStream_t stream) {
  dispatch([&] { step<<<1, 1, 0, stream>>>(state); });
  dispatch([&] { step<<<1, 1>>>(state); }); // expect: wrong-stream warning
}
