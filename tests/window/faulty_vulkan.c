// Preloaded into an app, this stands between it and Vulkan, and breaks its surface on demand.
//
// The fault lasts while a file of its name exists in the app's working folder. Only its proper
// cure removes the file: a new swapchain for `outdated`, and letting go of the surface for `lost`.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { SURFACE_LOST = -1000000000, OUT_OF_DATE = -1000001004 };

typedef void *Lookup(void *owner, const char *name);
static Lookup *instance_lookup, *device_lookup;
static int (*acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);
static int (*capabilities)(void *, uint64_t, void *);
static int (*create_swapchain)(void *, const void *, const void *, uint64_t *);
static void (*destroy_surface)(void *, uint64_t, const void *);

static int is(const char *fault) { return access(fault, F_OK) == 0; }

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
    unlink("outdated");
    return create_swapchain(device, info, allocator, swapchain);
}

static void curing_destroy_surface(void *instance, uint64_t surface, const void *allocator) {
    unlink("lost");
    destroy_surface(instance, surface, allocator);
}

#define REPLACE(wanted, original, replacement) \
    if (real && !strcmp(name, wanted)) return original = real, replacement

static void *look_up_in_device(void *device, const char *name) {
    void *real = device_lookup(device, name);
    REPLACE("vkAcquireNextImageKHR", acquire, faulty_acquire);
    REPLACE("vkCreateSwapchainKHR", create_swapchain, curing_create_swapchain);
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    void *real = instance_lookup(instance, name);
    REPLACE("vkGetDeviceProcAddr", device_lookup, look_up_in_device);
    REPLACE("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", capabilities, faulty_capabilities);
    REPLACE("vkDestroySurfaceKHR", destroy_surface, curing_destroy_surface);
    return real;
}

// Asked for Vulkan, this gives the program itself, where the lookup above is found first.
void *dlopen(const char *file, int flags) {
    void *(*open)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    if (!file || strcmp(file, "libvulkan.so.1")) return open(file, flags);
    instance_lookup = dlsym(open(file, flags), "vkGetInstanceProcAddr");
    return open(NULL, flags);
}
