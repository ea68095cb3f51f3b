struct Lane {
  int numFrames, lastFrame;
};

__global__ void pastCount(const Lane *lanes, float *frames) {
  const int frame = blockIdx.x;
  const Lane lane = lanes[blockIdx.y];
  if (frame > lane.numFrames) return; // expect: out-of-bounds warning
  frames[(blockIdx.y * 100 + frame) * 32 + threadIdx.x % 32] = 0;
}

__global__ void upToLast(const Lane *lanes, float *frames) {
  const int frame = blockIdx.x;
  const Lane lane = lanes[blockIdx.y];
  if (frame > lane.lastFrame) return;
  frames[(blockIdx.y * 100 + frame) * 32 + threadIdx.x % 32] = 0;
}

__global__ void offsets(const Lane *lanes, int *starts) {
  const int frame = blockIdx.x;
  if (frame > lanes[blockIdx.y].numFrames) return;
  starts[blockIdx.y * 100 + frame] = frame == 0 ? 0 : 160 * frame - 80;
}

void run(const Lane *lanes, float *frames) {
  pastCount<<<dim3(100, 4), 32>>>(lanes, frames);
  upToLast<<<dim3(100, 4), 32>>>(lanes, frames);
}
