#include "widgets/panels/topics/publishing.h"

#include "core/document/document.h"
#include "core/live/topics/bag_publisher.h"
#include "core/live/topics/live_publisher.h"
#include "core/model/kinematics/placement.h"
#include "widgets/common/job_pool.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"

#include <QFileDialog>
#include <QtConcurrent/QtConcurrentRun>

namespace rigsight {

Publishing::Publishing(Workspace& workspace, QMenu& menu)
    : QObject(&menu),
      workspace_(workspace),
      window_(menu.parentWidget()->window()),
      toggle_(addToggle(
          &menu, {"publish", "&Publish", {}, "Publish every sensor as ROS 2 topics, following your edits"},
          [this](bool on) {
              bag_.clear();
              on ? start() : stop();
          })) {
    const auto chooseBag = [this] {
        const QString path = QFileDialog::getOpenFileName(window_, "Publish a bag", {},
                                                          "Bags (*.mcap *.db3 *.bag metadata.yaml)");
        if (!path.isEmpty())
            publishBag(path);
    };
    addCommand(&menu,
               {"publish bag", "Publish a &bag…", {}, "Publish a bag's messages as ROS 2 topics, in a loop"},
               chooseBag);
    setObjectName("publishing");
    pulse_.setInterval(40);
    connect(&pulse_, &QTimer::timeout, this, &Publishing::listen);
    connect(&workspace, &Workspace::changed, this, &Publishing::showDocument);
    connect(&workspace, &Workspace::opened, this, [this](bool anotherFile) {
        if (anotherFile && !player_)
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
    std::unique_ptr<BagPublisher> playing;
    Diagnostics problems;
    const auto refusal = runLongJob("Joining the ROS 2 domain", [&] {
        stopping_.waitForFinished();
        network_ = networkFromEnvironment(interface_, problems);
        if (bag_.isEmpty())
            started = std::make_unique<LivePublisher>(network_);
        else
            playing =
                std::make_unique<BagPublisher>(bag_.toStdString(), network_, ReplayOptions{.loops = true});
    });
    toggle_->setChecked(!refusal);
    if (refusal) {
        bag_.clear();
        return tell(window_, *refusal);
    }
    publisher_ = std::move(started);
    player_ = std::move(playing);
    remark(problems);
    for (const auto& [id, position] : workspace_.live().baseOverrides().jointPositions)
        if (publisher_)
            publisher_->setJoint(id, position);
    showTime();
    showDocument();
    pulse_.start();
    Q_EMIT switched(true);
}

void Publishing::stop() {
    if (!isOn())
        return;
    pulse_.stop();
    stopping_ = QtConcurrent::run(jobPool(), [publisher = publisher_.release(), player = player_.release()] {
        delete publisher;
        delete player;
    });
    showDocument();
    workspace_.live().applyCommandedState(
        {.jointPositions = workspace_.live().baseOverrides().jointPositions});
    Q_EMIT switched(false);
}

void Publishing::publishBag(const QString& path) {
    stop();
    bag_ = path;
    start();
}

void Publishing::restart() {
    if (!isOn())
        return;
    stop();
    start();
}

void Publishing::setInterface(const std::string& name) {
    interface_ = name;
    restart();
}

std::vector<TopicTraffic> Publishing::traffic() const {
    if (player_)
        return player_->traffic();
    return publisher_ ? publisher_->traffic() : std::vector<TopicTraffic>();
}

void Publishing::showDocument() {
    const Document* document = workspace_.document();
    toggle_->setEnabled(document || player_);
    if (publisher_ && document)
        publisher_->show(document->snapshot().world, document->assets());
}

void Publishing::showTime() {
    if (publisher_)
        publisher_->setTime(workspace_.live().time(), workspace_.live().isPlaying());
}

void Publishing::remark(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems)
        Q_EMIT workspace_.statusMessage("Publishing: " + qt(problem.message) + ".");
}

void Publishing::listen() {
    remark(player_ ? player_->takeProblems() : publisher_->takeProblems());
    if (player_ || !workspace_.live().isSettled())
        return;
    LivePublisher::CommandedState commandedState = publisher_->commandedState();
    workspace_.live().applyCommandedState({.worldFromModel = std::move(commandedState.worldFromModel),
                                           .jointPositions = std::move(commandedState.jointPositions)});
}

} // namespace rigsight
