__global__ void clearRecords(float *records) {
  *reinterpret_cast<float4 *>(records + threadIdx.x * 6) = {}; // expect: misaligned-access error
}

// The caller may have left room for a header of one element.
__global__ void clearBehindHeader(float *records) {
  *reinterpret_cast<float4 *>(records + 1 + threadIdx.x * 8) = {};
}

__global__ void clearPitched(float *rows, int pitch) {
  reinterpret_cast<float4 *>(rows + blockIdx.x * pitch)[threadIdx.x] = {};
}

void run(float *records, int pitch) {
  clearRecords<<<1, 32>>>(records);
  clearBehindHeader<<<1, 32>>>(records);
  clearPitched<<<8, 32>>>(records, pitch);
}

// Its tail shows that it is meant for any width.
__global__ void clearRows(float *rows, int width) {
  float *row = rows + blockIdx.x * width;
  for (int at = threadIdx.x; at < width / 4; at += blockDim.x)
    reinterpret_cast<float4 *>(row)[at] = {}; // expect: misaligned-access warning
  for (int at = width / 4 * 4 + threadIdx.x; at < width; at += blockDim.x) row[at] = 0;
}

void clearAnyWidth(float *rows, int count, int width) { clearRows<<<count, 32>>>(rows, width); }
