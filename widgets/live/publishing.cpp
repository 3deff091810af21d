#include "widgets/live/publishing.h"

#include "core/document/document.h"
#include "core/run/live/live_publisher.h"
#include "core/world/placement.h"
#include "widgets/controls.h"
#include "widgets/long_job.h"
#include "widgets/prompts.h"
#include "widgets/session/workspace.h"
#include "widgets/text.h"

#include <QMenu>
#include <QtConcurrent/QtConcurrentRun>

namespace rigsight {

Publishing::Publishing(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      toggle_(addToggle(
          &menu, "publish", "&Publish", {}, [this](bool on) { on ? start() : stop(); },
          "Every sensor as ROS 2 topics, with your edits as you make them")) {
    pulse_.setInterval(40);
    connect(&pulse_, &QTimer::timeout, this, &Publishing::listen);
    connect(&workspace, &Workspace::changed, this, &Publishing::showDocument);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (anotherFile)
            restart();
    });
    connect(&workspace.live(), &LiveView::timeSet, this, &Publishing::showTime);
    connect(&workspace.live(), &LiveView::jointSet, this,
            [this](const std::string& id, std::optional<double> position) {
                if (publisher_)
                    publisher_->setJoint(id, position);
            });
    connect(&workspace.live(), &LiveView::triggered, this, [this] {
        if (publisher_)
            publisher_->trigger();
    });
    showDocument();
}

Publishing::~Publishing() {
    stopping_.waitForFinished();
}

void Publishing::start() {
    std::unique_ptr<LivePublisher> started;
    const auto refusal = runLongJob("Joining the ROS 2 domain", [&] {
        stopping_.waitForFinished();
        network_.domain = domainFromEnvironment();
        started = std::make_unique<LivePublisher>(network_);
    });
    if (refusal) {
        toggle_->setChecked(false);
        return tell(window_, *refusal);
    }
    publisher_ = std::move(started);
    for (const auto& [id, position] : workspace_.live().steady().jointPositions)
        publisher_->setJoint(id, position);
    showTime();
    showDocument();
    pulse_.start();
    Q_EMIT switched(true);
}

void Publishing::stop() {
    if (!publisher_)
        return;
    pulse_.stop();
    stopping_ = QtConcurrent::run([old = publisher_.release()] { delete old; });
    workspace_.live().steer({.jointPositions = workspace_.live().steady().jointPositions});
    Q_EMIT switched(false);
}

void Publishing::restart() {
    if (!publisher_)
        return;
    stop();
    start();
}

void Publishing::setInterface(const std::string& name) {
    network_.interface = name;
    restart();
}

std::vector<TopicTraffic> Publishing::traffic() const {
    return publisher_ ? publisher_->traffic() : std::vector<TopicTraffic>();
}

void Publishing::showDocument() {
    const Document* document = workspace_.document();
    toggle_->setEnabled(document != nullptr);
    if (publisher_ && document)
        publisher_->show(document->snapshot().world, document->assets());
}

void Publishing::showTime() {
    if (publisher_)
        publisher_->setTime(workspace_.live().time(), workspace_.live().isPlaying());
}

void Publishing::listen() {
    for (const Diagnostic& problem : publisher_->takeProblems())
        Q_EMIT workspace_.remarked("Publishing: " + qt(problem.message) + ".");
    if (!workspace_.live().isSettled())
        return;
    LivePublisher::Steered steered = publisher_->steered();
    workspace_.live().steer({.worldFromModel = std::move(steered.worldFromModel),
                             .jointPositions = std::move(steered.jointPositions)});
}

} // namespace rigsight
