// Exits with 0 when libsdformat accepts the file, by the checks of `gz sdf -k`.

#include <sdf/Root.hh>
#include <sdf/parser.hh>

#include <iostream>

int main(int count, char** arguments) {
    if (count != 2)
        return 2;
    sdf::Root root;
    const sdf::Errors errors = root.Load(arguments[1]);
    for (const sdf::Error& error : errors)
        std::cerr << error << '\n';
    const bool valid = errors.empty() && sdf::checkCanonicalLinkNames(&root) &&
                       sdf::checkJointParentChildLinkNames(&root) && sdf::checkFrameAttachedToGraph(&root) &&
                       sdf::checkPoseRelativeToGraph(&root) &&
                       sdf::recursiveSiblingUniqueNames(root.Element());
    return valid ? 0 : 1;
}
