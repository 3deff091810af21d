#pragma once

#include <QObject>

#include <memory>
#include <optional>

namespace rigsight {

struct Assignment;
class Document;
struct Overrides;
struct Preview;
struct PreviewOptions;
class Scene;
struct Sensor;

/// The document as it is being looked at: at a time, with joints bent and values being tried, and what its
/// sensors then give. None of that is an edit.
class LiveView : public QObject {
    Q_OBJECT
public:
    LiveView();
    ~LiveView() override;

    /// Ends any trial. Another file also starts from rest.
    void show(const Document& document, bool anotherFile);
    /// That sensor's image comes first.
    void favour(const std::string& sensorId);

    /// The scene of the newest preview, whose world may lag the document's by a frame. Null before the first.
    const std::shared_ptr<const Scene>& scene() const;
    /// The time, the joints and the triggers.
    const Overrides& steady() const;
    /// Those, and the trial.
    const Overrides& shown() const;
    Sensor shownSensor(const Sensor& sensor) const;

    /// As while typing or dragging. Values that are not allowed are ignored.
    void tryValues(const Sensor& sensor, const std::vector<Assignment>& assignments);
    void tryOverrides(const Overrides& overrides);
    void endTrial();

    /// In seconds.
    double time() const;
    /// Joints that have keyframes follow them again.
    void setTime(double seconds);
    bool isPlaying() const;
    void setPlaying(bool playing);
    /// Fires every triggered camera now.
    void trigger();
    /// Empty leaves the joint to its keyframes, or at rest.
    void setJoint(const std::string& id, std::optional<double> position);
    /// Where commands from outside have put models and joints. It replaces all of both.
    void steer(const Overrides& commanded);

    void changeOptions(const std::function<void(PreviewOptions&)>& change);
    /// Whether every preview is up to date.
    bool isSettled() const;

Q_SIGNALS:
    void sceneReady();
    void previewReady(const rigsight::Preview& preview);
    void settled();
    /// A trial has begun, changed or ended.
    void trialChanged();
    /// The time or a joint.
    void moved();
    /// The user has, by the calls of those names.
    void timeSet();
    void jointSet(const std::string& id, std::optional<double> position);
    void triggered();

private:
    struct State;

    void startLoop();
    /// `everything` is for a change that all sensors see, of which more are coming.
    void request(bool everything);

    std::unique_ptr<State> state_;
};

} // namespace rigsight
