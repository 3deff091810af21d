// One Markdown page of the manual, as rich text in the theme's colours.
#pragma once

class QTextDocument;
class QUrl;

namespace rigsight {

void readManualPage(const QUrl& page, QTextDocument& document);
/// `width` is in logical pixels.
void fitManualImages(QTextDocument& document, int width, double pixelRatio);

} // namespace rigsight
