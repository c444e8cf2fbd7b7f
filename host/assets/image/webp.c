// WebP, still or animated, through libwebp.
#include "assets/image/formats.h"

#include <webp/demux.h>

enum { SHORTEST_MILLISECONDS = 11, USUAL_MILLISECONDS = 100 }; // As in browsers.

static bool damaged(Error *err) { return error_set(err, "bad WebP: it is damaged or cut short"); }

static int read_orientation(const WebPAnimDecoder *decoder) {
    WebPChunkIterator exif;
    if (!WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder), "EXIF", 1, &exif)) return 0;
    int orientation = image_exif_orientation((Bytes){exif.chunk.bytes, exif.chunk.size});
    WebPDemuxReleaseChunkIterator(&exif);
    return orientation;
}

static bool read_frames(WebPAnimDecoder *decoder, ImageFrames *frames, Error *err) {
    WebPAnimInfo info;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info) || info.frame_count == 0)
        return damaged(err);
    frames->passes = (int)info.loop_count;
    Texture canvas = {(int)info.canvas_width, (int)info.canvas_height}, picture;
    int orientation = read_orientation(decoder);
    for (int start = 0, end; !frames->enough && WebPAnimDecoderHasMoreFrames(decoder);
         start = end) {
        if (!WebPAnimDecoderGetNext(decoder, &canvas.pixels, &end)) return damaged(err);
        if (!texture_copy(&canvas, &picture, err) || !image_orient(&picture, orientation, err)) {
            texture_free(&picture);
            return false;
        }
        int lasts = (int)((unsigned)end - (unsigned)start);
        frames->take(frames, picture, lasts < SHORTEST_MILLISECONDS ? USUAL_MILLISECONDS : lasts);
    }
    return true;
}

bool image_decode_webp_frames(Bytes file, ImageFrames *frames, Error *err) {
    int width, height;
    if (!WebPGetInfo(file.data, file.size, &width, &height)) return damaged(err);
    if (!image_check_size(width, height, err)) return false;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file.data, file.size}, NULL);
    bool ok = read_frames(decoder, frames, err);
    WebPAnimDecoderDelete(decoder);
    return ok;
}
