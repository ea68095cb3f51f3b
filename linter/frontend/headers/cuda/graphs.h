// Graphs, stream capture, and buffers shared with a graphics API.
#pragma once

#include "runtime_api.h"

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef unsigned long long cudaGraphConditionalHandle;

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal = 0,
  cudaStreamCaptureModeThreadLocal = 1,
  cudaStreamCaptureModeRelaxed = 2
};
enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone = 0,
  cudaStreamCaptureStatusActive = 1,
  cudaStreamCaptureStatusInvalidated = 2
};

struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};
struct cudaMemPoolProps {
  cudaMemAllocationType allocType;
  int handleTypes;
  cudaMemLocation location;
  size_t maxSize;
};
struct cudaMemAllocNodeParams {
  cudaMemPoolProps poolProps;
  size_t bytesize;
  void *dptr;
};
struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void *userData;
};
struct cudaGraphExecUpdateResultInfo {
  int result;
  cudaGraphNode_t errorNode, errorFromNode;
};

extern "C" {
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *pCaptureStatus);
cudaError_t cudaGraphCreate(cudaGraph_t *pGraph, unsigned flags);
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *pGraphNode, cudaGraph_t graph,
                                   const cudaGraphNode_t *pDependencies, size_t numDependencies,
                                   const cudaKernelNodeParams *pNodeParams);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec);
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value);
}
__CUDALINT_CALL(cudaError_t, cudaGraphInstantiate)
__CUDALINT_CALL(cudaError_t, cudaGraphInstantiateWithFlags)
__CUDALINT_CALL(cudaError_t, cudaGraphClone)
__CUDALINT_CALL(cudaError_t, cudaGraphGetNodes)
__CUDALINT_CALL(cudaError_t, cudaGraphAddMemcpyNode)
__CUDALINT_CALL(cudaError_t, cudaGraphAddMemcpyNode1D)
__CUDALINT_CALL(cudaError_t, cudaGraphAddMemsetNode)
__CUDALINT_CALL(cudaError_t, cudaGraphAddHostNode)
__CUDALINT_CALL(cudaError_t, cudaGraphExecUpdate)
__CUDALINT_CALL(cudaError_t, cudaGraphExecKernelNodeSetParams)
__CUDALINT_CALL(cudaError_t, cudaGraphAddMemAllocNode)
__CUDALINT_CALL(cudaError_t, cudaGraphAddMemFreeNode)
__CUDALINT_CALL(cudaError_t, cudaGraphUpload)
__CUDALINT_CALL(cudaError_t, cudaDeviceGraphMemTrim)

typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone = 0,
  cudaGraphicsMapFlagsReadOnly = 1,
  cudaGraphicsMapFlagsWriteDiscard = 2
};
enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone = 0,
  cudaGraphicsRegisterFlagsWriteDiscard = 2
};
__CUDALINT_CALL(cudaError_t, cudaGraphicsGLRegisterBuffer)
__CUDALINT_CALL(cudaError_t, cudaGraphicsGLRegisterImage)
__CUDALINT_CALL(cudaError_t, cudaGraphicsUnregisterResource)
__CUDALINT_CALL(cudaError_t, cudaGraphicsMapResources)
__CUDALINT_CALL(cudaError_t, cudaGraphicsUnmapResources)
__CUDALINT_CALL(cudaError_t, cudaGraphicsResourceGetMappedPointer)
__CUDALINT_CALL(cudaError_t, cudaGraphicsSubResourceGetMappedArray)
__CUDALINT_CALL(cudaError_t, cudaGraphicsResourceSetMapFlags)
