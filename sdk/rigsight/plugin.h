/* The interface of Rigsight's sensor plugins, for C and C++. A plugin links to nothing of Rigsight's.
 * Lengths are in metres, angles in radians and times in seconds. A sensor looks along its +X, with +Z up. */
#ifndef RIGSIGHT_PLUGIN_H
#define RIGSIGHT_PLUGIN_H

#include <stddef.h>

#define RIGSIGHT_PLUGIN_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

enum { RIGSIGHT_NUMBER, RIGSIGHT_INTEGER, RIGSIGHT_FLAG, RIGSIGHT_TEXT };

/* One setting. Names here are a small letter, then small letters, digits and underscores. */
typedef struct RigsightParam {
    const char* name;
    const char* label;
    int type;
    const char* unit;    /* "m", "rad", "s", "Hz", "K", or "" for none. */
    const char* initial; /* As a file would spell it. */
    double min, max;     /* Equal for no limits. */
    const char* help;
} RigsightParam;

/* One instant, valid during one call of `measure`. Each function takes the capture itself first. */
typedef struct RigsightCapture RigsightCapture;
struct RigsightCapture {
    double time;
    /* The sensor's, in the world. The orientation is x, y, z and w. */
    double position[3], orientation[4];
    double velocity[3], angular_velocity[3], acceleration[3];

    /* A setting's value. A flag is the number 0 or 1. */
    double (*number)(const RigsightCapture*, const char* name);
    const char* (*text)(const RigsightCapture*, const char* name);
    /* The next standard normal draw, repeatable from the seed. It is 0 while noise is off. */
    double (*gaussian)(const RigsightCapture*);
    /* The distance along each of `count` directions, three numbers each, in the sensor's frame. Nearer than
     * `nearest` is -inf, and farther than `farthest` +inf. */
    void (*cast)(const RigsightCapture*, const double* directions, size_t count, double nearest,
                 double farthest, double* ranges);

    /* The readings, each under a name of its own. They are copied. */
    void (*give_numbers)(const RigsightCapture*, const char* name, const double* values, size_t count);
    /* Rows from the top, with 1 or 3 bytes for each pixel. */
    void (*give_image)(const RigsightCapture*, const char* name, int width, int height, int channels,
                       const unsigned char* pixels);

    void* host; /* Rigsight's own. */
};

typedef struct RigsightSensor {
    const char* name; /* Its type in files. It may also hold capitals. */
    const char* title;
    const RigsightParam* params;
    size_t param_count;
    /* Returns NULL, or why there is no reading. It is called from several threads at once and for times in
     * any order, so it keeps no state. */
    const char* (*measure)(const RigsightCapture*);
} RigsightSensor;

typedef struct RigsightPlugin {
    int version; /* RIGSIGHT_PLUGIN_VERSION */
    const RigsightSensor* sensors;
    size_t sensor_count;
} RigsightPlugin;

/* The one function that a plugin defines. What it returns must last as long as the program. */
__attribute__((visibility("default"))) const RigsightPlugin* rigsight_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
