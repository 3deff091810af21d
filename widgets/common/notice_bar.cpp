#include "widgets/common/notice_bar.h"

#include "core/api/fetch.h"
#include "core/base/text.h"
#include "core/document/missing_folders.h"
#include "core/document/pending_text.h"
#include "core/io/project/project_reader.h"
#include "core/resources/fuel/fuel_cache.h"
#include "core/resources/fuel/fuel_servers.h"
#include "widgets/common/preferences.h"
#include "widgets/common/prompts.h"
#include "widgets/common/values_dialog.h"

#include <QFileDialog>

#include <atomic>
#include <mutex>

namespace rigsight {

/// The progress of a Fuel download, shared with the downloading thread.
struct NoticeBar::Download {
    std::atomic<bool> cancelled = false;
    std::atomic<bool> finished = false;
    std::atomic<size_t> bytes = 0;
    std::mutex mutex;
    std::string uri;
    Diagnostics problems; ///< Read only once the thread has finished.

    QString status() {
        const std::scoped_lock lock(mutex);
        return QString("Downloading %1… %2 MB")
            .arg(qt(uri.substr(uri.rfind('/') + 1)))
            .arg(static_cast<double>(bytes) / 1e6, 0, 'f', 1);
    }
};

NoticeBar::NoticeBar(Workspace& workspace) : workspace_(workspace), rows_(new QVBoxLayout(this)) {
    setObjectName("notices");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    rows_->setContentsMargins(12, 5, 8, 5);
    rows_->setSpacing(4);
    const auto finish = [this] {
        const std::shared_ptr<Download> ended = std::exchange(download_, nullptr);
        rebuild();
        if (ended && ended->finished && !ended->cancelled && !ended->problems.empty())
            QTimer::singleShot(0, this, [this, ended] { tell(window(), ended->problems[0]); });
        if (ended)
            ended->cancelled = true; // opening another file may have interrupted the download
    };
    connect(&workspace, &Workspace::textChanged, this, &NoticeBar::rebuild);
    connect(&workspace.opener(), &DocumentLoader::stateChanged, this, [this, finish] {
        if (workspace_.isOpening())
            rebuild();
        else
            finish();
    });
    rebuild();
}

NoticeBar::~NoticeBar() {
    if (download_)
        download_->cancelled = true;
}

QLabel* NoticeBar::addNotice(const QString& text, const QString& name, const QString& button,
                             const std::function<void()>& act) {
    auto* row = new QWidget;
    QLabel* label = wrappedLabel(text);
    QPushButton* push = withName(name, new QPushButton(button));
    rowIn(row, {label, push})->setStretch(0, 1);
    // The connection is queued because `act` rebuilds the rows, which deletes this button.
    connect(push, &QPushButton::clicked, this, act, Qt::QueuedConnection);
    rows_->addWidget(row);
    return label;
}

void NoticeBar::rebuild() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    if (download_) {
        QLabel* status = addNotice("Downloading…", "cancel download", "Cancel",
                                   [download = download_] { download->cancelled = true; });
        auto* timer = new QTimer(status);
        connect(timer, &QTimer::timeout, status,
                [status, download = download_] { status->setText(download->status()); });
        timer->start(200);
    } else if (!workspace_.isOpening()) {
        const World& world = workspace_.world();
        if (const auto& fault = workspace_.typing().fault(); fault && !sourceSeen_)
            addNotice("The source has an error, so this is the last valid scene.", "show fault", "Show",
                      [this, where = fault->where] {
                          Q_EMIT workspace_.sourceWanted(workspace_.texts().spanOfLine(where));
                      });
        const bool readable = !workspace_.opener().failed();
        if (!readable)
            addFailure();
        else if (workspace_.document())
            offerProject();
        if (readable && wantsValues(world.needs))
            addNotice(world.needs.undefined.empty()
                          ? "This file only defines macros."
                          : "Placeholder values are used for " + qt(listed(world.needs.undefined)) + ".",
                      "give values", world.needs.undefined.empty() ? "Call a macro…" : "Give values…",
                      [this] { giveValues(); });
        if (const size_t count = readable ? missingFromFuel(world).size() : 0; count > 0)
            addNotice(qt(counted(count, "model")) + " from Fuel " + (count == 1 ? "is" : "are") +
                          " not on this machine.",
                      "download", "Download", [this] { fetch(); });
        addMissingFolders();
    }
    setVisible(rows_->count() > 0);
}

void NoticeBar::addMissingFolders() {
    const std::vector<MissingFolder> missing = missingFolders(workspace_.references());
    constexpr size_t mostRows = 2;
    for (size_t i = 0; i < std::min(missing.size(), mostRows); ++i) {
        const MissingFolder& folder = missing[i];
        QString text = folder.files.empty()
                           ? "Cannot find " + qt(inQuotes(folder.name)) + "."
                           : QString("Cannot find %1 from %2.")
                                 .arg(qt(folder.files.size() == 1 ? folder.files[0]
                                                                  : counted(folder.files.size(), "file")),
                                      qt(inQuotes(folder.name)));
        if (i + 1 == mostRows && missing.size() > mostRows)
            text += QString(" Problems lists %1 more.").arg(missing.size() - mostRows);
        addNotice(text, "locate " + qt(folder.name), "Locate…", [this, folder] { locate(folder); });
    }
}

void NoticeBar::setSourceSeen(bool seen) {
    if (std::exchange(sourceSeen_, seen) != seen && workspace_.typing().fault())
        QTimer::singleShot(0, this, &NoticeBar::rebuild);
}

void NoticeBar::offerProject() {
    const fs::path file = workspace_.document()->editedPath();
    const std::string name = file.filename();
    const fs::path project =
        file.parent_path() / (name.substr(0, name.find('.', 1)) + std::string(projectEnding));
    if (isProjectFile(workspace_.document()->entryFile()) || workspace_.isModified() || !isFile(project) ||
        passedProject_ == qt(project.string()))
        return;
    const QLabel* label =
        addNotice(qt(project.filename().string()) +
                      " is beside this file, and holds its keyframes, class names and world.",
                  "open project", "Open it", [this, project] { Q_EMIT fileWanted(qt(project.string())); });
    auto* pass = new QPushButton("Dismiss");
    label->parentWidget()->layout()->addWidget(pass);
    const auto dismiss = [this, project] {
        passedProject_ = qt(project.string());
        rebuild();
    };
    connect(pass, &QPushButton::clicked, this, dismiss, Qt::QueuedConnection);
}

void NoticeBar::addFailure() {
    const DocumentLoader::Attempt& attempt = *workspace_.opener().failed();
    const SourceLocation& where = attempt.failure->where;
    const QString place =
        where.line > 0
            ? QString(" (%1, line %2)").arg(qt(fs::path(where.file).filename().string())).arg(where.line)
            : "";
    const QString text =
        QString("%1 cannot be read%2: %3%4.")
            .arg(qt(fs::path(attempt.file).filename().string()), attempt.sameFile ? " like that" : "",
                 qt(attempt.failure->message)
                     .section("; give it with --arg", 0, 0)
                     .remove("cannot read the file: "),
                 place);
    const bool mendable = !attempt.sameFile && attempt.failure->code.starts_with("xml-") &&
                          !isProjectFile(attempt.file) && isFile(attempt.file) && !workspace_.isModified();
    if (mendable)
        addNotice(text, "mend", "Edit the source", [this] { workspace_.openToMend(); });
    else if (attempt.needs.arguments.empty())
        addNotice(text, "dismiss", "Dismiss", [this] { workspace_.opener().forgetFailure(); });
    else
        addNotice(text, "give arguments", "Give arguments", [this] { Q_EMIT argumentsWanted(); });
}

void NoticeBar::locate(const MissingFolder& missing) {
    const QString picked =
        QFileDialog::getExistingDirectory(window(), "Where is " + qt(missing.name) + "?",
                                          qt(fs::path(workspace_.lastFile()).parent_path().string()));
    if (picked.isEmpty())
        return;
    const auto folder = recogniseFolder(missing, picked.toStdString());
    if (!folder)
        return tell(window(),
                    {.where = {picked.toStdString()},
                     .message = "this folder does not hold " +
                                inQuotes(missing.files.empty() ? missing.name : missing.files.front())});
    rememberFolder(workspace_.lastFile(), missing, *folder);

    ReadOptions options = workspace_.lastOptions();
    options.folders[missing.name] = *folder;
    retryOrAsk(window(), workspace_, options);
}

void NoticeBar::fetch() try {
    FuelServers servers = FuelServers::configured();
    for (const std::string& host : unconfirmedServers(workspace_.world(), servers))
        if (ask(window(), QMessageBox::Question,
                "This file names models on " + qt(host) +
                    ", which is not one of your Fuel servers. Download from it?",
                QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes)
            servers.add(host);
    const auto isAllowed = [&](const Reference* missing) {
        return servers.allows(FuelUri::parse(missing->uri).value());
    };
    if (std::ranges::none_of(missingFromFuel(workspace_.world()), isAllowed))
        return;
    download_ = std::make_shared<Download>();
    workspace_.reread([servers, download = download_](Document& document) {
        const auto started = [&](const std::string& uri) {
            const std::scoped_lock lock(download->mutex);
            download->uri = uri;
        };
        const auto advanced = [&](size_t bytes, size_t) {
            download->bytes = bytes;
            return !download->cancelled;
        };
        fetchMissing(document, servers, download->problems, {started, advanced});
        download->finished = true;
    });
} catch (const Failure& failure) {
    tell(window(), failure.diagnostic());
}

void NoticeBar::giveValues() {
    ReadOptions options = workspace_.document()->options();
    if (askForValues(window(), XacroNeeds(workspace_.world().needs), options))
        workspace_.retry(options);
}

} // namespace rigsight
