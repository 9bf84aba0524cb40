// Preloaded into an app, this stands between it and Vulkan, and breaks things on demand.
//
// A fault lasts while a file of its name exists in the app's working folder.
//
//   outdated, lost   The surface is. Only the proper cure removes the file: a new swapchain for
//                    the first, and letting go of the surface for the second.
//   hardware         The adapter says that it is an integrated GPU.
//   small            Its largest texture is 2,048 pixels a side.
//   no-device, no-graphics, no-compute, no-swapchain
//                    It refuses to make a device, a pipeline of that kind, or a swapchain.
//   slow-compute     A compute pipeline waits, and makes the file `compiling`.
//
// The files `calls-device`, `calls-compute` and `calls-opengl` gain a byte for each device, compute
// pipeline, and loading of OpenGL.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { FAILED = -3, UNKNOWN = -13, SURFACE_LOST = -1000000000, OUT_OF_DATE = -1000001004 };

typedef void *Lookup(void *owner, const char *name);
static Lookup *instance_lookup, *device_lookup;
static int (*acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);
static int (*capabilities)(void *, uint64_t, void *);
static int (*create_swapchain)(void *, const void *, const void *, uint64_t *);
static void (*destroy_surface)(void *, uint64_t, const void *);
static void (*properties)(void *, uint32_t *);
static int (*create_device)(void *, const void *, const void *, void **);
typedef int Compile(void *, uint64_t, uint32_t, const void *, const void *, uint64_t *);
static Compile *compile_graphics, *compile_compute;

static int is(const char *fault) { return access(fault, F_OK) == 0; }

static void tally(const char *kind) {
    int file = open(kind, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (file >= 0 && write(file, ".", 1) >= 0) close(file);
}

static int faulty_acquire(void *device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore,
                          uint64_t fence, uint32_t *index) {
    if (is("lost")) return SURFACE_LOST;
    if (is("outdated")) return OUT_OF_DATE;
    return acquire(device, swapchain, timeout, semaphore, fence, index);
}

static int faulty_capabilities(void *adapter, uint64_t surface, void *found) {
    return is("lost") ? SURFACE_LOST : capabilities(adapter, surface, found);
}

static int curing_create_swapchain(void *device, const void *info, const void *allocator,
                                   uint64_t *swapchain) {
    if (is("no-swapchain")) return FAILED;
    unlink("outdated");
    return create_swapchain(device, info, allocator, swapchain);
}

static void curing_destroy_surface(void *instance, uint64_t surface, const void *allocator) {
    unlink("lost");
    destroy_surface(instance, surface, allocator);
}

static void faulty_properties(void *adapter, uint32_t *words) {
    enum { DEVICE_TYPE = 4, MAX_IMAGE_DIMENSION_2D = 75, INTEGRATED_GPU = 1 };
    properties(adapter, words);
    if (is("hardware")) words[DEVICE_TYPE] = INTEGRATED_GPU;
    if (is("small")) words[MAX_IMAGE_DIMENSION_2D] = 2048;
}

static int faulty_create_device(void *adapter, const void *info, const void *allocator,
                                void **device) {
    tally("calls-device");
    return is("no-device") ? FAILED : create_device(adapter, info, allocator, device);
}

static int refuse(uint32_t count, uint64_t *pipelines) {
    memset(pipelines, 0, count * sizeof *pipelines);
    return UNKNOWN;
}

static int faulty_graphics(void *device, uint64_t cache, uint32_t count, const void *infos,
                           const void *allocator, uint64_t *pipelines) {
    if (is("no-graphics")) return refuse(count, pipelines);
    return compile_graphics(device, cache, count, infos, allocator, pipelines);
}

static int faulty_compute(void *device, uint64_t cache, uint32_t count, const void *infos,
                          const void *allocator, uint64_t *pipelines) {
    tally("calls-compute");
    if (is("no-compute")) return refuse(count, pipelines);
    if (is("slow-compute")) close(creat("compiling", 0600));
    while (is("slow-compute")) usleep(20000);
    return compile_compute(device, cache, count, infos, allocator, pipelines);
}

#define REPLACE(wanted, original, replacement) \
    if (real && !strcmp(name, wanted)) return original = real, replacement

static void *look_up_in_device(void *device, const char *name) {
    void *real = device_lookup(device, name);
    REPLACE("vkAcquireNextImageKHR", acquire, faulty_acquire);
    REPLACE("vkCreateSwapchainKHR", create_swapchain, curing_create_swapchain);
    REPLACE("vkCreateGraphicsPipelines", compile_graphics, faulty_graphics);
    REPLACE("vkCreateComputePipelines", compile_compute, faulty_compute);
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    void *real = instance_lookup(instance, name);
    REPLACE("vkGetDeviceProcAddr", device_lookup, look_up_in_device);
    REPLACE("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", capabilities, faulty_capabilities);
    REPLACE("vkGetPhysicalDeviceProperties", properties, faulty_properties);
    REPLACE("vkCreateDevice", create_device, faulty_create_device);
    REPLACE("vkDestroySurfaceKHR", destroy_surface, curing_destroy_surface);
    return real;
}

// Asked for Vulkan, this gives the program itself, where the lookup above is found first.
void *dlopen(const char *file, int flags) {
    void *(*open)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    if (file && !strcmp(file, "libEGL.so.1")) tally("calls-opengl");
    if (!file || strcmp(file, "libvulkan.so.1")) return open(file, flags);
    instance_lookup = dlsym(open(file, flags), "vkGetInstanceProcAddr");
    return open(NULL, flags);
}
