"""A copy of each campaign in another folder or in S3 storage, from which an empty disk is restored."""
