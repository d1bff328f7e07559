"""Where frames come from: a phone, a webcam, a stream, a video file or the simulated table."""

import os

import cv2

# OpenCV and FFmpeg print pages about a missing camera or a bad file. We say it in one sentence instead.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
if "OPENCV_LOG_LEVEL" not in os.environ:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
