export const MAX_UPLOAD_MB = 20;
