// Preloaded into an app, this adds up the device memory that it holds from Vulkan, and keeps the
// number of bytes in the file that DEVICE_MEMORY names.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Vulkan promises an app no more allocations than this.
enum { MOST = 4096 };

typedef void *Lookup(void *owner, const char *name);
static Lookup *instance_lookup, *device_lookup;
static int (*allocate)(void *, const uint64_t *, const void *, uint64_t *);
static void (*release)(void *, uint64_t, const void *);
static struct { uint64_t handle, size; } held[MOST];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void replace(uint64_t old, uint64_t handle, uint64_t size) {
    pthread_mutex_lock(&lock);
    uint64_t total = 0;
    for (int i = 0, is_done = 0; i < MOST; i++) {
        if (!is_done && held[i].handle == old) held[i].handle = handle, held[i].size = size, is_done = 1;
        total += held[i].size;
    }
    FILE *file = fopen(getenv("DEVICE_MEMORY"), "w");
    if (file) fprintf(file, "%lu", total), fclose(file);
    pthread_mutex_unlock(&lock);
}

static int counted_allocate(void *device, const uint64_t *info, const void *allocator, uint64_t *memory) {
    enum { ALLOCATION_SIZE = 2 };
    int result = allocate(device, info, allocator, memory);
    if (result == 0) replace(0, *memory, info[ALLOCATION_SIZE]);
    return result;
}

static void counted_release(void *device, uint64_t memory, const void *allocator) {
    replace(memory, 0, 0);
    release(device, memory, allocator);
}

static void *look_up_in_device(void *device, const char *name) {
    void *real = device_lookup(device, name);
    if (!strcmp(name, "vkAllocateMemory")) return allocate = real, counted_allocate;
    if (!strcmp(name, "vkFreeMemory")) return release = real, counted_release;
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    void *real = instance_lookup(instance, name);
    if (real && !strcmp(name, "vkGetDeviceProcAddr")) return device_lookup = real, look_up_in_device;
    return real;
}

// Asked for Vulkan, this gives the program itself, where the lookup above is found first.
void *dlopen(const char *file, int flags) {
    void *(*open)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    if (!file || strcmp(file, "libvulkan.so.1")) return open(file, flags);
    instance_lookup = dlsym(open(file, flags), "vkGetInstanceProcAddr");
    return open(NULL, flags);
}
