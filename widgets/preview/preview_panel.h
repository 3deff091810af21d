#pragma once

#include <QWidget>

class QToolBar;

namespace rigsight {

class PictureView;
class PreviewWall;
class Workspace;

/// The previews, with the tools for the featured one.
class PreviewPanel : public QWidget {
public:
    explicit PreviewPanel(Workspace& workspace);

private:
    void addLayouts(QToolBar& bar);
    void addOverlays(QToolBar& bar);
    void addPalettes(QToolBar& bar);
    void addPictureTools(QToolBar& bar);
    /// An action that is on offer while a picture is featured, and is checked as `isOn` says.
    void bind(QAction* action, const std::function<bool(const PictureView&)>& isOn = {});
    /// Null unless the featured tile has a picture.
    PictureView* view() const;
    void savePicture();

    Workspace& workspace_;
    PreviewWall* wall_;
};

} // namespace rigsight
