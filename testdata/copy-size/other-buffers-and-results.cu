#include "../check.cuh"

#include <cufft.h>
#include <thrust/device_vector.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <vector>

void upload(const std::vector<int> &rows, const std::vector<float> &columns, int **d_rows, float **d_columns) {
  const size_t rowBytes = rows.size() * sizeof(int);
  CHECK(cudaMalloc(d_rows, rowBytes));
  CHECK(cudaMalloc(d_columns, columns.size() * sizeof(float)));
  CHECK(cudaMemcpy(*d_rows, rows.data(), rowBytes, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(*d_columns, columns.data(), rowBytes, cudaMemcpyHostToDevice)); // expect: copy-size warning
  if (rows.size() <= columns.size()) {
    CHECK(cudaMemcpy(*d_rows, rows.data(), rowBytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(*d_columns, columns.data(), rowBytes, cudaMemcpyHostToDevice));
  }
}

double *cleared(int n) {
  double *sums;
  CHECK(cudaMalloc(&sums, n * sizeof(double)));
  CHECK(cudaMemset(sums, 0, n * sizeof(float))); // expect: copy-size warning
  CHECK(cudaMemset(reinterpret_cast<float *>(sums), 0, n * sizeof(float)));
  return sums;
}

void mergeBoth(const thrust::device_vector<int> &a, const thrust::device_vector<int> &b) {
  thrust::device_vector<int> one(a.size()), both(a.size() + b.size());
  thrust::merge(a.begin(), a.end(), b.begin(), b.end(), one.begin()); // expect: copy-size warning
  thrust::merge(a.begin(), a.end(), b.begin(), b.end(), both.begin());
}

void offsetsOf(const thrust::device_vector<int> &lengths) {
  thrust::device_vector<int> tight(lengths.size()), roomy(lengths.size() + 1);
  thrust::inclusive_scan(lengths.begin(), lengths.end(), tight.begin() + 1); // expect: copy-size warning
  thrust::inclusive_scan(lengths.begin(), lengths.end(), roomy.begin() + 1);
}

void transformBatch(cufftComplex *in) {
  int points[] = {256};
  cufftHandle plan;
  cufftComplex *one, *all;
  CHECK(cudaMalloc(&one, 256 * sizeof(cufftComplex)));
  CHECK(cudaMalloc(&all, 8 * 256 * sizeof(cufftComplex)));
  cufftPlanMany(&plan, 1, points, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 8);
  cufftExecC2C(plan, in, one, CUFFT_FORWARD); // expect: copy-size error
  cufftExecC2C(plan, in, all, CUFFT_FORWARD);
}

int *firstTwoCleared() {
  int *counters;
  CHECK(cudaMalloc(&counters, 4 * sizeof(int)));
  CHECK(cudaMemset(counters, 0, 2 * sizeof(int)));
  return counters;
}

void uploadPair(const std::vector<float> &x, const std::vector<float> &y, float **d_x, float **d_y) {
  const size_t bytes = x.size() * sizeof(float);
  CHECK(cudaMalloc(d_x, bytes));
  CHECK(cudaMalloc(d_y, y.size() * sizeof(float)));
  CHECK(cudaMemcpy(*d_x, x.data(), bytes, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(*d_y, y.data(), bytes, cudaMemcpyHostToDevice));
}
