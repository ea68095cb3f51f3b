void helper() { cudaSetDevice(1); }
