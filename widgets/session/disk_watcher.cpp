#include "widgets/session/disk_watcher.h"

#include "core/base/text.h"
#include "core/document/document.h"
#include "core/text/diff.h"
#include "widgets/panels/source/diff_dialog.h"

#include <QApplication>
#include <QFileInfo>

namespace rigsight {

DiskWatcher::DiskWatcher(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(workspace), window_(window) {
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, signal, &pause_, qOverload<>(&QTimer::start));
    connect(&workspace, &Workspace::changed, this, &DiskWatcher::watch);
    connect(&workspace, &Workspace::opened, &pause_, qOverload<>(&QTimer::start));
}

/// Watches each file and its folder, because the watch on a file is lost when an editor replaces the file.
void DiskWatcher::watch() {
    QSet<QString> wanted;
    const SourceSet& sources = workspace_.document()->sources();
    for (FileId id = 0; id < sources.size(); ++id) {
        const fs::path path = canonicalPath(sources.file(id).path());
        wanted << qt(path.string()) << qt(path.parent_path().string());
    }
    for (const QString& path : watcher_.files() + watcher_.directories())
        if (!wanted.remove(path))
            watcher_.removePath(path);
    for (const QString& path : wanted)
        if (QFileInfo::exists(path))
            watcher_.addPath(path);
}

void DiskWatcher::look() {
    if (!workspace_.isReady() || QApplication::activeModalWidget() ||
        QApplication::mouseButtons() != Qt::NoButton)
        return pause_.start(400);
    pause_.setInterval(150);
    watch();
    Q_EMIT workspace_.aboutToUseText();
    const SourceSet own = workspace_.texts();
    std::map<FileId, DecodedText> taken;
    std::vector<std::string> names;
    for (FileId id = 0; id < own.size(); ++id) {
        const std::optional<DecodedText> disk = own.changedOnDisk(id);
        const std::string name = own.file(id).path().filename();
        if (!isFile(own.file(id).path()) && !own.savedFile(id).text().empty()) {
            workspace_.ignoreDiskChange(id, {"", own.file(id).encoding()});
            Q_EMIT workspace_.statusMessage(qt(name) + " is gone from the disk. Saving writes it again.");
        }
        if (!disk)
            continue;
        const std::string& text = own.file(id).text();
        const bool clash = text != own.savedFile(id).text() && text != disk->text;
        if (clash &&
            !prefersDisk(window_, qt(name), qt(unifiedDiff(name, own.savedFile(id).text(), disk->text)))) {
            workspace_.ignoreDiskChange(id, *disk);
        } else {
            taken.emplace(id, *disk);
            names.push_back(name);
        }
    }
    if (taken.empty())
        return;
    workspace_.reload(taken);
    Q_EMIT workspace_.statusMessage("Reloaded " + qt(listed(names)) + ", which changed on disk.");
}

} // namespace rigsight
