// What older toolkits had, and old code still uses.
#pragma clang system_header

#if CUDART_VERSION >= 13000
template <class = void>
cudaError_t cudaThreadSynchronize();
template <class = void>
cudaError_t cudaThreadExit();
template <class = void>
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
template <class = void>
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache cacheConfig);
template <class = void>
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, int device);
template <class = void>
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                 cudaStream_t stream = 0);
#endif

#if CUDART_VERSION >= 12000
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
};

template <class T, int dimensions = 1, cudaTextureReadMode mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture(int normalized = 0, cudaTextureFilterMode filterMode = cudaFilterModePoint,
          cudaTextureAddressMode addressMode = cudaAddressModeClamp);
};

template <class T, cudaTextureReadMode mode>
struct __cudalint_texel {
  using type = T;
};
template <class T>
struct __cudalint_texel<T, cudaReadModeNormalizedFloat> {
  using type = float;
};
template <>
struct __cudalint_texel<uchar2, cudaReadModeNormalizedFloat> {
  using type = float2;
};
template <>
struct __cudalint_texel<uchar4, cudaReadModeNormalizedFloat> {
  using type = float4;
};

#define __CUDALINT_FETCH(name, ...)                                                                \
  template <class T, int dimensions, cudaTextureReadMode mode>                                     \
  __device__                                                                                       \
      typename __cudalint_texel<T, mode>::type name(texture<T, dimensions, mode>, __VA_ARGS__);
__CUDALINT_FETCH(tex1Dfetch, int x)
__CUDALINT_FETCH(tex1D, float x)
__CUDALINT_FETCH(tex2D, float x, float y)
__CUDALINT_FETCH(tex3D, float x, float y, float z)
__CUDALINT_FETCH(tex2DLayered, float x, float y, int layer)

template <class Texture>
cudaError_t cudaBindTexture(size_t *offset, const Texture &tex, const void *devPtr,
                            size_t size = ~0U);
template <class Texture>
cudaError_t cudaBindTexture(size_t *offset, const Texture &tex, const void *devPtr,
                            const cudaChannelFormatDesc &desc, size_t size = ~0U);
template <class Texture>
cudaError_t cudaBindTexture(size_t *offset, const Texture &tex, const void *devPtr,
                            const cudaChannelFormatDesc *desc, size_t size = ~0U);
template <class Texture, class... Layout>
cudaError_t cudaBindTexture2D(size_t *offset, const Texture &tex, const void *devPtr, Layout...);
template <class Texture, class... Format>
cudaError_t cudaBindTextureToArray(const Texture &tex, cudaArray_const_t array, Format...);
template <class Texture>
cudaError_t cudaUnbindTexture(const Texture &tex);

// The warp functions that take no mask.
#define __CUDALINT_SHUFFLE(name)                                                                   \
  template <class T, class Lane>                                                                   \
  __device__ T name(T value, Lane lane, int width = 32);
__CUDALINT_SHUFFLE(__shfl)
__CUDALINT_SHUFFLE(__shfl_up)
__CUDALINT_SHUFFLE(__shfl_down)
__CUDALINT_SHUFFLE(__shfl_xor)
#endif
