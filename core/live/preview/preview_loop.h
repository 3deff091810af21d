#pragma once

// Renders sensor previews on a background thread.

#include "core/base/threads/parallel.h"
#include "core/live/preview/preview.h"
#include "core/model/kinematics/placement.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rigsight {

class Assets;
class Scene;
struct Target;

struct PreviewOptions {
    const Target* as = nullptr; ///< The Gazebo release to imitate; null for none.
    std::string palette;
    /// Point clouds are made while either of the two views that show them wants them.
    bool cloudsInScene = false, cloudsInPanel = false;
    /// Whether a sensor's preview is refined to photo quality, by its id. For any other, the project decides.
    std::map<std::string, bool, std::less<>> isPhoto;

    bool wantsPhoto(const World& world, const std::string& sensorId) const;
};

/// Renders previews on its own thread, always for the newest request.
class PreviewLoop {
public:
    /// Which sensors get a low-resolution preview before the full one: none, the urgent sensor or all.
    enum class CoarsePass { None, Urgent, All };

    struct Request {
        std::shared_ptr<const World> world;
        std::shared_ptr<const Assets> assets;
        Overrides overrides;
        /// The sensor to render first. Its first image is delivered even if newer requests keep arriving.
        std::string urgentSensorId;
        PreviewOptions options;
        CoarsePass coarsePass = CoarsePass::Urgent;
        size_t number = 0;
    };

    /// Callbacks, which all run on the loop's thread.
    struct Listener {
        std::function<void(std::shared_ptr<const Scene>)> onScene;
        std::function<void(Preview)> onPreview;
        /// Called with a request's `number` once all its sensors are rendered.
        std::function<void(size_t)> onIdle;
    };

    explicit PreviewLoop(Listener listener);
    ~PreviewLoop();

    /// Queues a request and returns at once. Any earlier request is dropped and its rendering cancelled.
    void request(Request request);

private:
    void run(const std::stop_token& stop);
    /// Waits briefly, so that a steady stream of requests passes without starting slow work. Returns false if
    /// a newer request arrived.
    bool staysNewest();
    void render(const Request& request);
    /// Path traces the previews that want it, with ever more samples, until a newer request cancels that.
    void refine(const Request& request);

    Listener listener_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> pending_;
    Job job_; ///< Cancelled by a newer request.
    /// Declared last, so that the thread stops before the other members are destroyed.
    std::jthread thread_;
};

} // namespace rigsight
