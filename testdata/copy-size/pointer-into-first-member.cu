// The size of a pointer is right where the buffer starts with one.
struct List { int *items; int count; };
struct Point { double x, y; };

void patch(int *items, Point *from) {
  List *list;
  cudaMalloc(&list, sizeof(List));
  cudaMemcpy(&list->items, &items, sizeof(items), cudaMemcpyHostToDevice);
  Point *point;
  cudaMalloc(&point, sizeof(Point));
  cudaMemcpy(point, from, sizeof(from), cudaMemcpyHostToDevice); // expect: copy-size error
}
